"""Everything that the table says, in each language."""

_SPANISH = {
    "player": "Jugador",
    "croupier": "Croupier",
    "name?": "Nombre del jugador:",
    "no name": "El nombre no puede estar vacío.",
    "opening pot?": "Pozo inicial (0 a {most}):",
    "opening pot out of range": "El pozo inicial debe estar entre $0 y ${most}.",
    "not an amount": "Eso no es un monto entero. Escriba, por ejemplo, 1000 o $1.000.",
    "too many digits": "Un monto puede tener hasta {most} cifras.",
    "heading": "\n{name}, su pozo es de ${pot}.",
    "options": "1-Apostar\n2-Jugar una Mano\n3-Salir",
    "option?": "Opción:",
    "no such option": "Esa opción no existe. Elija 1, 2 o 3.",
    "deposit?": "Monto a sumar al pozo:",
    "not positive": "El monto debe ser mayor que cero.",
    "over the largest pot": "El pozo no puede pasar de ${most}: puede sumar hasta ${room}.",
    "pot is full": "El pozo ya llegó al máximo de ${most}.",
    "new pot": "Pozo nuevo: ${pot}",
    "too poor": "No puede jugar: hacen falta al menos $5, y el pozo es de ${pot}.",
    "bet?": "Apuesta (múltiplo de 5, hasta {most}):",
    "not a multiple of 5": "La apuesta debe ser un múltiplo de 5.",
    "more than the pot": "La apuesta no puede superar el pozo, que es de ${pot}.",
    "card?": "¿Otra carta? (s/n):",
    "not yes or no": "Responda s o n.",
    "hint": (
        "Ganancia esperada por cada $1: pedir {hit:+.4f}, plantarse {stand:+.4f}.\n"
        "Probabilidad de pasarse al pedir: {bust:.1%}. Conviene {advice}."
    ),
    "hit": "pedir",
    "stand": "plantarse",
    "standing": "\nAl salir, el jugador se planta.",
    "reshuffled": "Se acabaron las cartas: se mezclaron los descartes.",
    "result": "\nResultado de la mano {number}\nPozo anterior: ${pot}\nApuesta: ${bet}",
    "player busts": "Gana el croupier: {name} se pasó de 21.",
    "both bust": "Gana el croupier: ambos se pasaron de 21, pero {name} primero.",
    "croupier busts": "Gana {name}: el croupier se pasó de 21.",
    "player natural": "Gana {name}: tiene un blackjack natural.",
    "croupier natural": "Gana el croupier: tiene un blackjack natural.",
    "two naturals": "Empate: ambos tienen un blackjack natural.",
    "player nearer": "Gana {name}: {ours} está más cerca de 21 que {theirs}.",
    "croupier nearer": "Gana el croupier: {theirs} está más cerca de 21 que {ours}.",
    "equal": "Empate: ambos tienen {ours}.",
    "summary": (
        "\nResumen de {name}\n"
        "Manos ganadas: {share:.1%} ({ledger.wins} de {hands})\n"
        "Racha más larga del croupier: {ledger.croupier_streak}\n"
        "Manos con un blackjack natural: {ledger.naturals}\n"
        "Pozo más alto: ${ledger.highest_pot}\n"
        "Pozo promedio antes de una mano: ${mean_pot:.2f}\n"
        "Mayor pérdida: ${ledger.largest_loss}\n"
        "Pozo final: ${ledger.pot}"
    ),
}

_ENGLISH = {
    "player": "Player",
    "croupier": "Croupier",
    "name?": "Player's name:",
    "no name": "The name cannot be empty.",
    "opening pot?": "Opening pot (0 to {most}):",
    "opening pot out of range": "The opening pot must be from $0 to ${most}.",
    "not an amount": "That is not a whole amount. Write, for example, 1000 or $1,000.",
    "too many digits": "An amount may have up to {most} digits.",
    "heading": "\n{name}, your pot is ${pot}.",
    "options": "1-Add money\n2-Play a hand\n3-Quit",
    "option?": "Option:",
    "no such option": "There is no such option. Choose 1, 2 or 3.",
    "deposit?": "Amount to add to the pot:",
    "not positive": "The amount must be more than zero.",
    "over the largest pot": "The pot cannot go above ${most}: you can add up to ${room}.",
    "pot is full": "The pot has already reached its limit of ${most}.",
    "new pot": "New pot: ${pot}",
    "too poor": "You cannot play: that takes at least $5, and the pot is ${pot}.",
    "bet?": "Bet (a multiple of 5, up to {most}):",
    "not a multiple of 5": "The bet must be a multiple of 5.",
    "more than the pot": "The bet cannot be more than the pot, which is ${pot}.",
    "card?": "Another card? (y/n):",
    "not yes or no": "Answer y or n.",
    "hint": (
        "Expected gain for each $1: hit {hit:+.4f}, stand {stand:+.4f}.\n"
        "Chance of a bust if you hit: {bust:.1%}. It is best to {advice}."
    ),
    "hit": "hit",
    "stand": "stand",
    "standing": "\nOn leaving, the player stands.",
    "reshuffled": "The cards ran out, so the discards were shuffled.",
    "result": "\nResult of hand {number}\nPot before: ${pot}\nBet: ${bet}",
    "player busts": "The croupier wins: {name} went over 21.",
    "both bust": "The croupier wins: both went over 21, but {name} did first.",
    "croupier busts": "{name} wins: the croupier went over 21.",
    "player natural": "{name} wins with a natural.",
    "croupier natural": "The croupier wins with a natural.",
    "two naturals": "A tie: both have a natural.",
    "player nearer": "{name} wins: {ours} is nearer to 21 than {theirs}.",
    "croupier nearer": "The croupier wins: {theirs} is nearer to 21 than {ours}.",
    "equal": "A tie: both have {ours}.",
    "summary": (
        "\nSummary for {name}\n"
        "Hands won: {share:.1%} ({ledger.wins} of {hands})\n"
        "Croupier's longest winning streak: {ledger.croupier_streak}\n"
        "Hands with a natural: {ledger.naturals}\n"
        "Highest pot: ${ledger.highest_pot}\n"
        "Mean pot before a hand: ${mean_pot:.2f}\n"
        "Largest loss: ${ledger.largest_loss}\n"
        "Final pot: ${ledger.pot}"
    ),
}

LANGUAGES = {"es": _SPANISH, "en": _ENGLISH}
