commands:
  run: {config: null, --out: null, --workers: null, --decks: null, --seed: null, --until-decided: false,
    --tie-margin: null, --sandbox: full, --overwrite: false, --resume: false, --scheduler: null}
  play: {deck: null, --player: null, --rules: workshop, --top: first, --soft-17: stand, --out-of-cards: compare,
    --seed: null, --sandbox: full, --debug: false}
  report: {run: null}
  show: {run: null, deck: null, --player: null}
  decks: {--out: null, count: null, --awkward: false, --seed: null, --packs: 1, --overwrite: false}
  new: {path: null}
  check: {player: null, --param: null, --config: null, --decks: 200, --seed: null, --sandbox: full}
  doctor: {}
  verify: {deck: null, transcript: null, --top: null, --soft-17: null, --out-of-cards: null, --json: false}
  grade: {config: null, --out: null, --workers: null, --seed: null, --sandbox: full, --overwrite: false}
  table: {--deck: null, --lang: es, --seed: null, --hint: false, --max-pot: null}
config_keys:
  run: [name, rules, decks, players, baseline, metric, luck, until_decided, tie_margin, transcripts, lockstep,
    limits, gates, decks.files, decks.count, decks.seed, decks.packs, players.builtin, players.path, players.command,
    players.name, players.params, players.sweep, players.lockstep, players.revision, gates.player, gates.beats,
    gates.not_worse_than, gates.margin, gates.max_faults, limits.deck_seconds, limits.start_seconds, limits.memory_mb,
    limits.faults, rules.preset, rules.top, rules.soft_17, rules.out_of_cards, rules.pot, rules.max_bet,
    rules.cut_card, rules.reshuffle]
  grade: [name, rules, decks, programs, limits, decks.files, decks.count, decks.seed, decks.packs, programs.path,
    programs.command, programs.name, rules.top, rules.soft_17, rules.out_of_cards, limits.deck_seconds,
    limits.memory_mb]
names:
  bj_bench.engine.RANKS:
    parameters: []
    attributes: []
  bj_bench.engine.VALUES:
    parameters: []
    attributes: []
  bj_bench.engine.Action:
    parameters: []
    attributes: [HIT, STAND]
  bj_bench.engine.ActionValues:
    parameters: []
    attributes: [best, hit, stand]
  bj_bench.engine.InputError:
    parameters: []
    attributes: []
  bj_bench.engine.Round:
    parameters:
    - [player, POSITIONAL_OR_KEYWORD, required]
    - [croupier, POSITIONAL_OR_KEYWORD, required]
    - [winner, POSITIONAL_OR_KEYWORD, required]
    - [bet, POSITIONAL_OR_KEYWORD, null]
    attributes: [bet, croupier, gain, player, winner]
  bj_bench.engine.Rules:
    parameters:
    - [preset, KEYWORD_ONLY, workshop]
    - [top, KEYWORD_ONLY, first]
    - [soft_17, KEYWORD_ONLY, stand]
    - [out_of_cards, KEYWORD_ONLY, compare]
    - [pot, KEYWORD_ONLY, 1000]
    - [max_bet, KEYWORD_ONLY, 50]
    - [cut_card, KEYWORD_ONLY, 4]
    - [reshuffle, KEYWORD_ONLY, false]
    attributes: [betting, croupier_draws, cut_card, max_bet, out_of_cards, pot, preset, reshuffle, settings,
      soft_17, top]
  bj_bench.engine.Score:
    parameters: []
    attributes: [croupier, player]
  bj_bench.engine.View:
    parameters: []
    attributes: [bet, cards_left, discards, hand, history, pot, rng, rules, score, soft, total, unseen,
      up_card, up_value]
  bj_bench.engine.ViewArrays:
    parameters: []
    attributes: [bet, cards_left, current_round, dice, hand, score, unseen]
  bj_bench.engine.action_values:
    parameters:
    - [view, POSITIONAL_OR_KEYWORD, required]
    - [later, POSITIONAL_OR_KEYWORD, null]
    attributes: [best, hit, stand]
  bj_bench.engine.croupier_odds:
    parameters:
    - [up_card, POSITIONAL_OR_KEYWORD, required]
    - [unseen, POSITIONAL_OR_KEYWORD, required]
    - [rules, KEYWORD_ONLY, workshop]
    attributes: []
  bj_bench.engine.expected_return:
    parameters:
    - [unseen, POSITIONAL_OR_KEYWORD, required]
    - [rules, KEYWORD_ONLY, betting]
    attributes: []
  bj_bench.engine.hand_total:
    parameters:
    - [hand, POSITIONAL_OR_KEYWORD, required]
    attributes: []
  bj_bench.engine.make_view:
    parameters:
    - [hand, POSITIONAL_OR_KEYWORD, required]
    - [up_card, POSITIONAL_OR_KEYWORD, '']
    - - history
      - KEYWORD_ONLY
      - []
    - [unseen, KEYWORD_ONLY, null]
    - [rules, KEYWORD_ONLY, workshop]
    - [seed, KEYWORD_ONLY, 0]
    - [pot, KEYWORD_ONLY, null]
    - [bet, KEYWORD_ONLY, 5]
    attributes: [bet, cards_left, discards, hand, history, pot, rng, rules, score, soft, total, unseen,
      up_card, up_value]
  bj_bench.engine.play_game:
    parameters:
    - [deck, POSITIONAL_OR_KEYWORD, required]
    - [decide, POSITIONAL_OR_KEYWORD, required]
    - [bet, KEYWORD_ONLY, a function]
    - [rules, KEYWORD_ONLY, workshop]
    - [seed, KEYWORD_ONLY, 0]
    attributes: [bet, croupier, gain, player, winner]
  bj_bench.engine.read_decks:
    parameters:
    - [path, POSITIONAL_OR_KEYWORD, required]
    attributes: []
  bj_bench.engine.transcript:
    parameters:
    - [player, POSITIONAL_OR_KEYWORD, required]
    - [rounds, POSITIONAL_OR_KEYWORD, required]
    - [forfeit, KEYWORD_ONLY, null]
    - [pot, KEYWORD_ONLY, 1000]
    attributes: []
  bj_bench.harness.Checkup:
    parameters: []
    attributes: [awkward, awkward.deck, awkward.kind, awkward.message, awkward.round, awkward.traceback,
      habits, habits.cost, habits.description, habits.mistakes, habits.times, output, passed, player,
      player.adjusted, player.decks, player.fault_reports, player.fault_reports.deck, player.fault_reports.kind,
      player.fault_reports.message, player.fault_reports.round, player.fault_reports.traceback, player.faults,
      player.flags, player.forfeits, player.high, player.identical_to, player.lockstep, player.low, player.name,
      player.never_started, player.number, player.output, player.params, player.played, player.rank, player.return_per_bet,
      player.rounds, player.ruined, player.sandboxed, player.sha256, player.source, player.wins, player.worst_rank,
      reproducible, results, results.as_json, results.baseline, results.comparisons, results.comparisons.baseline,
      results.comparisons.decks_needed, results.comparisons.difference, results.comparisons.high, results.comparisons.low,
      results.comparisons.outcome, results.comparisons.p, results.comparisons.p_corrected, results.comparisons.player,
      results.comparisons.test, results.comparisons.ties, results.config, results.decks, results.folder,
      results.format, results.gates, results.gates.gate, results.gates.passed, results.gates.reason, results.gates.statement,
      results.limits, results.limits.deck_seconds, results.limits.faults, results.limits.memory_mb, results.limits.start_seconds,
      results.luck, results.metric, results.name, results.pairs, results.pairs.baseline, results.pairs.decks_needed,
      results.pairs.difference, results.pairs.high, results.pairs.low, results.pairs.outcome, results.pairs.p,
      results.pairs.p_corrected, results.pairs.player, results.pairs.test, results.pairs.ties, results.passed,
      results.players, results.players.adjusted, results.players.decks, results.players.fault_reports,
      results.players.fault_reports.deck, results.players.fault_reports.kind, results.players.fault_reports.message,
      results.players.fault_reports.round, results.players.fault_reports.traceback, results.players.faults,
      results.players.flags, results.players.forfeits, results.players.high, results.players.identical_to,
      results.players.lockstep, results.players.low, results.players.name, results.players.never_started,
      results.players.number, results.players.output, results.players.params, results.players.played,
      results.players.rank, results.players.return_per_bet, results.players.rounds, results.players.ruined,
      results.players.sandboxed, results.players.sha256, results.players.source, results.players.wins,
      results.players.worst_rank, results.ranked_by, results.rules, results.rules.betting, results.rules.croupier_draws,
      results.rules.cut_card, results.rules.max_bet, results.rules.out_of_cards, results.rules.pot, results.rules.preset,
      results.rules.reshuffle, results.rules.settings, results.rules.soft_17, results.rules.top, results.sandbox,
      results.seed, results.tie_margin, results.transcripts, results.until_decided, results.versions,
      usage, usage.add, usage.memory_mb, usage.seconds, usage.start_seconds]
  bj_bench.harness.Diagnosis:
    parameters: []
    attributes: [holds, problem, trials, trials.attempt, trials.layer, trials.outcome]
  bj_bench.harness.Exhibition:
    parameters: []
    attributes: [faults, faults.deck, faults.kind, faults.message, faults.round, faults.traceback, output,
      transcript]
  bj_bench.harness.Grades:
    parameters: []
    attributes: [awkward_decks, cautious_wins, decks, folder, name, programs, programs.claimed_wins, programs.count,
      programs.custom_wins, programs.decks_not_run, programs.decks_scored, programs.mistakes, programs.mistakes.cards,
      programs.mistakes.category, programs.mistakes.deck, programs.mistakes.expected, programs.mistakes.found,
      programs.mistakes.line, programs.mistakes.output, programs.mistakes.problem, programs.mistakes.times,
      programs.name, programs.peeking, programs.reading, sandbox, seed]
  bj_bench.harness.Replay:
    parameters: []
    attributes: [decisions, decisions.action, decisions.action.HIT, decisions.action.STAND, decisions.cost,
      decisions.round, decisions.values, decisions.values.best, decisions.values.hit, decisions.values.stand,
      decisions.view, decisions.view.bet, decisions.view.cards_left, decisions.view.discards, decisions.view.hand,
      decisions.view.history, decisions.view.pot, decisions.view.rng, decisions.view.rules, decisions.view.score,
      decisions.view.soft, decisions.view.total, decisions.view.unseen, decisions.view.up_card, decisions.view.up_value,
      deck, disqualified, fault, fault.deck, fault.kind, fault.message, fault.round, fault.traceback,
      metric, player, rounds, rounds.bet, rounds.croupier, rounds.gain, rounds.player, rounds.winner]
  bj_bench.harness.Results:
    parameters: []
    attributes: [as_json, baseline, comparisons, comparisons.baseline, comparisons.decks_needed, comparisons.difference,
      comparisons.high, comparisons.low, comparisons.outcome, comparisons.p, comparisons.p_corrected,
      comparisons.player, comparisons.test, comparisons.ties, config, decks, folder, format, gates, gates.gate,
      gates.passed, gates.reason, gates.statement, limits, limits.deck_seconds, limits.faults, limits.memory_mb,
      limits.start_seconds, luck, metric, name, pairs, pairs.baseline, pairs.decks_needed, pairs.difference,
      pairs.high, pairs.low, pairs.outcome, pairs.p, pairs.p_corrected, pairs.player, pairs.test, pairs.ties,
      passed, players, players.adjusted, players.decks, players.fault_reports, players.fault_reports.deck,
      players.fault_reports.kind, players.fault_reports.message, players.fault_reports.round, players.fault_reports.traceback,
      players.faults, players.flags, players.forfeits, players.high, players.identical_to, players.lockstep,
      players.low, players.name, players.never_started, players.number, players.output, players.params,
      players.played, players.rank, players.return_per_bet, players.rounds, players.ruined, players.sandboxed,
      players.sha256, players.source, players.wins, players.worst_rank, ranked_by, rules, rules.betting,
      rules.croupier_draws, rules.cut_card, rules.max_bet, rules.out_of_cards, rules.pot, rules.preset,
      rules.reshuffle, rules.settings, rules.soft_17, rules.top, sandbox, seed, tie_margin, transcripts,
      until_decided, versions]
  bj_bench.harness.Verification:
    parameters: []
    attributes: [as_json, clean, format_faults, format_faults.expected, format_faults.found, format_faults.kind,
      format_faults.line, format_faults.problem, games, games.line, games.player, games.rounds, games.wins,
      reading, rule_faults, rule_faults.expected, rule_faults.found, rule_faults.kind, rule_faults.line,
      rule_faults.problem]
  bj_bench.harness.check:
    parameters:
    - [player, POSITIONAL_OR_KEYWORD, required]
    - [params, KEYWORD_ONLY, null]
    - [config, KEYWORD_ONLY, null]
    - [decks, KEYWORD_ONLY, 200]
    - [seed, KEYWORD_ONLY, null]
    - [sandbox, KEYWORD_ONLY, full]
    - [progress, KEYWORD_ONLY, null]
    attributes: [awkward, awkward.deck, awkward.kind, awkward.message, awkward.round, awkward.traceback,
      habits, habits.cost, habits.description, habits.mistakes, habits.times, output, passed, player,
      player.adjusted, player.decks, player.fault_reports, player.fault_reports.deck, player.fault_reports.kind,
      player.fault_reports.message, player.fault_reports.round, player.fault_reports.traceback, player.faults,
      player.flags, player.forfeits, player.high, player.identical_to, player.lockstep, player.low, player.name,
      player.never_started, player.number, player.output, player.params, player.played, player.rank, player.return_per_bet,
      player.rounds, player.ruined, player.sandboxed, player.sha256, player.source, player.wins, player.worst_rank,
      reproducible, results, results.as_json, results.baseline, results.comparisons, results.comparisons.baseline,
      results.comparisons.decks_needed, results.comparisons.difference, results.comparisons.high, results.comparisons.low,
      results.comparisons.outcome, results.comparisons.p, results.comparisons.p_corrected, results.comparisons.player,
      results.comparisons.test, results.comparisons.ties, results.config, results.decks, results.folder,
      results.format, results.gates, results.gates.gate, results.gates.passed, results.gates.reason, results.gates.statement,
      results.limits, results.limits.deck_seconds, results.limits.faults, results.limits.memory_mb, results.limits.start_seconds,
      results.luck, results.metric, results.name, results.pairs, results.pairs.baseline, results.pairs.decks_needed,
      results.pairs.difference, results.pairs.high, results.pairs.low, results.pairs.outcome, results.pairs.p,
      results.pairs.p_corrected, results.pairs.player, results.pairs.test, results.pairs.ties, results.passed,
      results.players, results.players.adjusted, results.players.decks, results.players.fault_reports,
      results.players.fault_reports.deck, results.players.fault_reports.kind, results.players.fault_reports.message,
      results.players.fault_reports.round, results.players.fault_reports.traceback, results.players.faults,
      results.players.flags, results.players.forfeits, results.players.high, results.players.identical_to,
      results.players.lockstep, results.players.low, results.players.name, results.players.never_started,
      results.players.number, results.players.output, results.players.params, results.players.played,
      results.players.rank, results.players.return_per_bet, results.players.rounds, results.players.ruined,
      results.players.sandboxed, results.players.sha256, results.players.source, results.players.wins,
      results.players.worst_rank, results.ranked_by, results.rules, results.rules.betting, results.rules.croupier_draws,
      results.rules.cut_card, results.rules.max_bet, results.rules.out_of_cards, results.rules.pot, results.rules.preset,
      results.rules.reshuffle, results.rules.settings, results.rules.soft_17, results.rules.top, results.sandbox,
      results.seed, results.tie_margin, results.transcripts, results.until_decided, results.versions,
      usage, usage.add, usage.memory_mb, usage.seconds, usage.start_seconds]
  bj_bench.harness.diagnose:
    parameters: []
    attributes: [holds, problem, trials, trials.attempt, trials.layer, trials.outcome]
  bj_bench.harness.grade:
    parameters:
    - [config, POSITIONAL_OR_KEYWORD, required]
    - [out, KEYWORD_ONLY, null]
    - [workers, KEYWORD_ONLY, null]
    - [seed, KEYWORD_ONLY, null]
    - [sandbox, KEYWORD_ONLY, full]
    - [overwrite, KEYWORD_ONLY, false]
    - [progress, KEYWORD_ONLY, null]
    attributes: [awkward_decks, cautious_wins, decks, folder, name, programs, programs.claimed_wins, programs.count,
      programs.custom_wins, programs.decks_not_run, programs.decks_scored, programs.mistakes, programs.mistakes.cards,
      programs.mistakes.category, programs.mistakes.deck, programs.mistakes.expected, programs.mistakes.found,
      programs.mistakes.line, programs.mistakes.output, programs.mistakes.problem, programs.mistakes.times,
      programs.name, programs.peeking, programs.reading, sandbox, seed]
  bj_bench.harness.load_results:
    parameters:
    - [run, POSITIONAL_OR_KEYWORD, required]
    attributes: [as_json, baseline, comparisons, comparisons.baseline, comparisons.decks_needed, comparisons.difference,
      comparisons.high, comparisons.low, comparisons.outcome, comparisons.p, comparisons.p_corrected,
      comparisons.player, comparisons.test, comparisons.ties, config, decks, folder, format, gates, gates.gate,
      gates.passed, gates.reason, gates.statement, limits, limits.deck_seconds, limits.faults, limits.memory_mb,
      limits.start_seconds, luck, metric, name, pairs, pairs.baseline, pairs.decks_needed, pairs.difference,
      pairs.high, pairs.low, pairs.outcome, pairs.p, pairs.p_corrected, pairs.player, pairs.test, pairs.ties,
      passed, players, players.adjusted, players.decks, players.fault_reports, players.fault_reports.deck,
      players.fault_reports.kind, players.fault_reports.message, players.fault_reports.round, players.fault_reports.traceback,
      players.faults, players.flags, players.forfeits, players.high, players.identical_to, players.lockstep,
      players.low, players.name, players.never_started, players.number, players.output, players.params,
      players.played, players.rank, players.return_per_bet, players.rounds, players.ruined, players.sandboxed,
      players.sha256, players.source, players.wins, players.worst_rank, ranked_by, rules, rules.betting,
      rules.croupier_draws, rules.cut_card, rules.max_bet, rules.out_of_cards, rules.pot, rules.preset,
      rules.reshuffle, rules.settings, rules.soft_17, rules.top, sandbox, seed, tie_margin, transcripts,
      until_decided, versions]
  bj_bench.harness.new_player:
    parameters:
    - [path, POSITIONAL_OR_KEYWORD, required]
    attributes: []
  bj_bench.harness.play:
    parameters:
    - [deck, POSITIONAL_OR_KEYWORD, required]
    - - players
      - POSITIONAL_OR_KEYWORD
      - [cautious, custom]
    - [rules, KEYWORD_ONLY, workshop]
    - [seed, KEYWORD_ONLY, null]
    - [sandbox, KEYWORD_ONLY, full]
    - [debug, KEYWORD_ONLY, false]
    attributes: [faults, faults.deck, faults.kind, faults.message, faults.round, faults.traceback, output,
      transcript]
  bj_bench.harness.play_table:
    parameters:
    - [lang, KEYWORD_ONLY, es]
    - [seed, KEYWORD_ONLY, null]
    - [deck, KEYWORD_ONLY, null]
    - [hint, KEYWORD_ONLY, false]
    - [max_pot, KEYWORD_ONLY, null]
    - [stdin, KEYWORD_ONLY, null]
    - [stdout, KEYWORD_ONLY, null]
    attributes: [add, croupier_streak, hands, hands.bet, hands.croupier, hands.gain, hands.player, hands.winner,
      highest_pot, largest_loss, naturals, pot, pots_before, settle, wins]
  bj_bench.harness.rebuild_reports:
    parameters:
    - [run, POSITIONAL_OR_KEYWORD, required]
    attributes: []
  bj_bench.harness.replay:
    parameters:
    - [run, POSITIONAL_OR_KEYWORD, required]
    - [deck, POSITIONAL_OR_KEYWORD, required]
    - - players
      - POSITIONAL_OR_KEYWORD
      - []
    attributes: [decisions, decisions.action, decisions.action.HIT, decisions.action.STAND, decisions.cost,
      decisions.round, decisions.values, decisions.values.best, decisions.values.hit, decisions.values.stand,
      decisions.view, decisions.view.bet, decisions.view.cards_left, decisions.view.discards, decisions.view.hand,
      decisions.view.history, decisions.view.pot, decisions.view.rng, decisions.view.rules, decisions.view.score,
      decisions.view.soft, decisions.view.total, decisions.view.unseen, decisions.view.up_card, decisions.view.up_value,
      deck, disqualified, fault, fault.deck, fault.kind, fault.message, fault.round, fault.traceback,
      metric, player, rounds, rounds.bet, rounds.croupier, rounds.gain, rounds.player, rounds.winner]
  bj_bench.harness.run:
    parameters:
    - [config, POSITIONAL_OR_KEYWORD, required]
    - [out, KEYWORD_ONLY, null]
    - [workers, KEYWORD_ONLY, null]
    - [decks, KEYWORD_ONLY, null]
    - [seed, KEYWORD_ONLY, null]
    - [sandbox, KEYWORD_ONLY, full]
    - [overwrite, KEYWORD_ONLY, false]
    - [resume, KEYWORD_ONLY, false]
    - [until_decided, KEYWORD_ONLY, false]
    - [tie_margin, KEYWORD_ONLY, null]
    - [scheduler, KEYWORD_ONLY, null]
    - [progress, KEYWORD_ONLY, null]
    - [started, KEYWORD_ONLY, null]
    attributes: [as_json, baseline, comparisons, comparisons.baseline, comparisons.decks_needed, comparisons.difference,
      comparisons.high, comparisons.low, comparisons.outcome, comparisons.p, comparisons.p_corrected,
      comparisons.player, comparisons.test, comparisons.ties, config, decks, folder, format, gates, gates.gate,
      gates.passed, gates.reason, gates.statement, limits, limits.deck_seconds, limits.faults, limits.memory_mb,
      limits.start_seconds, luck, metric, name, pairs, pairs.baseline, pairs.decks_needed, pairs.difference,
      pairs.high, pairs.low, pairs.outcome, pairs.p, pairs.p_corrected, pairs.player, pairs.test, pairs.ties,
      passed, players, players.adjusted, players.decks, players.fault_reports, players.fault_reports.deck,
      players.fault_reports.kind, players.fault_reports.message, players.fault_reports.round, players.fault_reports.traceback,
      players.faults, players.flags, players.forfeits, players.high, players.identical_to, players.lockstep,
      players.low, players.name, players.never_started, players.number, players.output, players.params,
      players.played, players.rank, players.return_per_bet, players.rounds, players.ruined, players.sandboxed,
      players.sha256, players.source, players.wins, players.worst_rank, ranked_by, rules, rules.betting,
      rules.croupier_draws, rules.cut_card, rules.max_bet, rules.out_of_cards, rules.pot, rules.preset,
      rules.reshuffle, rules.settings, rules.soft_17, rules.top, sandbox, seed, tie_margin, transcripts,
      until_decided, versions]
  bj_bench.harness.verify:
    parameters:
    - [deck, POSITIONAL_OR_KEYWORD, required]
    - [transcript, POSITIONAL_OR_KEYWORD, required]
    - [rules, KEYWORD_ONLY, null]
    attributes: [as_json, clean, format_faults, format_faults.expected, format_faults.found, format_faults.kind,
      format_faults.line, format_faults.problem, games, games.line, games.player, games.rounds, games.wins,
      reading, rule_faults, rule_faults.expected, rule_faults.found, rule_faults.kind, rule_faults.line,
      rule_faults.problem]
  bj_bench.harness.write_awkward_decks:
    parameters:
    - [out, POSITIONAL_OR_KEYWORD, required]
    - [overwrite, KEYWORD_ONLY, false]
    attributes: []
  bj_bench.harness.write_decks:
    parameters:
    - [count, POSITIONAL_OR_KEYWORD, required]
    - [out, POSITIONAL_OR_KEYWORD, required]
    - [seed, KEYWORD_ONLY, null]
    - [packs, KEYWORD_ONLY, 1]
    - [overwrite, KEYWORD_ONLY, false]
    attributes: []
