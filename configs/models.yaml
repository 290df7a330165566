# A language model against basic strategy, on hands that are each dealt from a fresh shoe.
# It needs the extra [llm], and a server at `base_url`: see docs/how-to/language-models.md.
name: Language models
rules: {preset: casino, rounds: 1}
decks: {count: 1000}
until_decided: true
players:
  - basic
  - model: qwen3:8b
    base_url: http://localhost:11434/v1
    params: {temperature: 0}
