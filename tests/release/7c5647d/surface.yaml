commands:
  run: {arguments: null, --rules: null, --out: null, --workers: null, --decks: null, --seed: null, --until-decided: false,
    --tie-margin: null, --history: null, --sandbox: full, --overwrite: false, --resume: false, --scheduler: null,
    --json: false}
  play: {deck: null, --player: null, --rules: workshop, --config: null, --top: first, --soft-17: stand,
    --out-of-cards: compare, --seed: null, --sandbox: full, --debug: false}
  report: {run: null}
  show: {run: null, deck: null, --player: null}
  decks: {--out: null, count: null, --awkward: false, --seed: null, --packs: 1, --overwrite: false}
  new: {path: null, --rules: workshop}
  check: {players: null, --param: null, --config: null, --rules: null, --decks: 200, --seed: null, --deck-seconds: null,
    --start-seconds: null, --memory-mb: null, --scratch-mb: null, --sandbox: full, --json: false}
  doctor: {--sandbox: full, --json: false}
  init: {folder: null, --rules: workshop, --source: null}
  publish: {run: null, --out: null}
  feedback: {run: null, --out: null, --overwrite: false}
  verify: {deck: null, transcript: null, --rules: null, --top: null, --soft-17: null, --out-of-cards: null,
    --pot: null, --max-bet: null, --cut-card: null, --json: false}
  grade: {config: null, --out: null, --workers: null, --seed: null, --sandbox: full, --overwrite: false,
    --json: false}
  table: {--deck: null, --lang: es, --seed: null, --hint: false, --max-pot: null}
config_keys:
  run: [rules, metric, tie_margin, limits, name, decks, players, baseline, luck, until_decided, transcripts,
    lockstep, gates, confirm, history, bankroll, decks.files, decks.count, decks.seed, decks.packs, players.path,
    players.command, players.name, players.submissions, players.roster, players.builtin, players.params,
    players.sweep, players.lockstep, players.revision, gates.player, gates.beats, gates.not_worse_than,
    gates.margin, gates.max_faults, limits.deck_seconds, limits.start_seconds, limits.memory_mb, limits.scratch_mb,
    limits.faults, limits.fault_rate, rules.preset, rules.top, rules.soft_17, rules.out_of_cards, rules.pot,
    rules.max_bet, rules.cut_card, rules.reshuffle, rules.penetration, rules.natural_pays, rules.double,
    rules.double_after_split, rules.split_hands, rules.resplit_aces, rules.surrender, rules.peek, confirm.count]
  grade: [name, rules, decks, programs, limits, decks.files, decks.count, decks.seed, decks.packs, programs.path,
    programs.command, programs.name, programs.submissions, programs.roster, rules.top, rules.soft_17,
    rules.out_of_cards, limits.deck_seconds, limits.memory_mb, limits.scratch_mb]
names:
  bj_bench.engine.RANKS:
    parameters: []
    attributes: []
  bj_bench.engine.VALUES:
    parameters: []
    attributes: []
  bj_bench.engine.Action:
    parameters: []
    attributes: [DOUBLE, HIT, SPLIT, STAND, SURRENDER]
  bj_bench.engine.ActionValues:
    parameters: []
    attributes: [best, hit, offered, stand, times]
  bj_bench.engine.InputError:
    parameters: []
    attributes: []
  bj_bench.engine.Round:
    parameters:
    - [player, POSITIONAL_OR_KEYWORD, required]
    - [croupier, POSITIONAL_OR_KEYWORD, required]
    - [winner, POSITIONAL_OR_KEYWORD, required]
    - [bet, POSITIONAL_OR_KEYWORD, null]
    attributes: [bet, croupier, gain, hands, insurance, player, winner]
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
    - [penetration, KEYWORD_ONLY, 0.75]
    - [natural_pays, KEYWORD_ONLY, '3:2']
    - [double, KEYWORD_ONLY, any]
    - [double_after_split, KEYWORD_ONLY, true]
    - [split_hands, KEYWORD_ONLY, 4]
    - [resplit_aces, KEYWORD_ONLY, false]
    - [surrender, KEYWORD_ONLY, false]
    - [peek, KEYWORD_ONLY, true]
    attributes: [betting, cards_to_the_cut, croupier_draws, cut_card, double, double_after_split, has_hole_card,
      max_bet, natural_pays, out_of_cards, peek, penetration, pot, preset, reshuffle, resplit_aces, settings,
      soft_17, spec, split_hands, surrender, top]
  bj_bench.engine.Score:
    parameters: []
    attributes: [croupier, player]
  bj_bench.engine.View:
    parameters: []
    attributes: [actions, bet, cards_left, discards, hand, history, packs, pot, rng, rules, score, soft,
      splits, total, unseen, up_card, up_value]
  bj_bench.engine.ViewArrays:
    parameters: []
    attributes: [actions, bet, cards_left, current_hand, current_round, dice, hand, packs, pot, score,
      splits, unseen]
  bj_bench.engine.action_values:
    parameters:
    - [view, POSITIONAL_OR_KEYWORD, required]
    - [later, POSITIONAL_OR_KEYWORD, null]
    attributes: [best, hit, offered, stand, times]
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
    - [splits, KEYWORD_ONLY, 0]
    attributes: [actions, bet, cards_left, discards, hand, history, packs, pot, rng, rules, score, soft,
      splits, total, unseen, up_card, up_value]
  bj_bench.engine.observe:
    parameters:
    - [view_or_views, POSITIONAL_OR_KEYWORD, required]
    attributes: []
  bj_bench.engine.play_game:
    parameters:
    - [deck, POSITIONAL_OR_KEYWORD, required]
    - [decide, POSITIONAL_OR_KEYWORD, required]
    - [bet, KEYWORD_ONLY, a function]
    - [insure, KEYWORD_ONLY, a function]
    - [rules, KEYWORD_ONLY, workshop]
    - [seed, KEYWORD_ONLY, 0]
    attributes: [bet, croupier, gain, hands, insurance, player, winner]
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
    attributes: [as_json, awkward, awkward.deck, awkward.kind, awkward.lost_process, awkward.message,
      awkward.position, awkward.round, awkward.traceback, cost_of_mistakes, distance, distance.high, distance.is_exact,
      distance.low, distance.scale, distance.scale_high, distance.scale_low, distance.shortfall, habits,
      habits.cost, habits.description, habits.mistakes, habits.times, output, passed, player, player.adjusted,
      player.decks, player.fault_reports, player.fault_reports.deck, player.fault_reports.kind, player.fault_reports.lost_process,
      player.fault_reports.message, player.fault_reports.position, player.fault_reports.round, player.fault_reports.traceback,
      player.faults, player.flags, player.forfeits, player.high, player.identical_to, player.lockstep,
      player.low, player.money, player.money.bankroll, player.money.deviation, player.money.edge, player.money.edge.between,
      player.money.edge.high, player.money.edge.low, player.money.edge.value, player.money.n0, player.money.n0.between,
      player.money.n0.high, player.money.n0.low, player.money.n0.value, player.money.risk_of_ruin, player.money.risk_of_ruin.between,
      player.money.risk_of_ruin.high, player.money.risk_of_ruin.low, player.money.risk_of_ruin.value,
      player.money.score, player.money.score.between, player.money.score.high, player.money.score.low,
      player.money.score.value, player.money.units_per_100_rounds, player.money.units_per_100_rounds.between,
      player.money.units_per_100_rounds.high, player.money.units_per_100_rounds.low, player.money.units_per_100_rounds.value,
      player.name, player.never_started, player.number, player.output, player.params, player.played, player.public_name,
      player.rank, player.return_per_bet, player.rounds, player.ruined, player.sandboxed, player.sha256,
      player.source, player.status, player.student_id, player.student_name, player.why_unranked, player.wins,
      player.worst_rank, reproducible, results, results.as_json, results.baseline, results.comparisons,
      results.comparisons.allowance, results.comparisons.baseline, results.comparisons.decks_needed, results.comparisons.difference,
      results.comparisons.high, results.comparisons.low, results.comparisons.outcome, results.comparisons.p,
      results.comparisons.p_corrected, results.comparisons.player, results.comparisons.reversed, results.comparisons.test,
      results.comparisons.ties, results.config, results.confirmation, results.decks, results.distinct_decks,
      results.folder, results.format, results.gates, results.gates.gate, results.gates.passed, results.gates.reason,
      results.gates.statement, results.inline_config, results.limits, results.limits.deck_seconds, results.limits.fault_rate,
      results.limits.faults, results.limits.memory_mb, results.limits.scratch_mb, results.limits.start_seconds,
      results.luck, results.metric, results.name, results.pairs, results.pairs.allowance, results.pairs.baseline,
      results.pairs.decks_needed, results.pairs.difference, results.pairs.high, results.pairs.low, results.pairs.outcome,
      results.pairs.p, results.pairs.p_corrected, results.pairs.player, results.pairs.reversed, results.pairs.test,
      results.pairs.ties, results.passed, results.players, results.players.adjusted, results.players.decks,
      results.players.fault_reports, results.players.fault_reports.deck, results.players.fault_reports.kind,
      results.players.fault_reports.lost_process, results.players.fault_reports.message, results.players.fault_reports.position,
      results.players.fault_reports.round, results.players.fault_reports.traceback, results.players.faults,
      results.players.flags, results.players.forfeits, results.players.high, results.players.identical_to,
      results.players.lockstep, results.players.low, results.players.money, results.players.money.bankroll,
      results.players.money.deviation, results.players.money.edge, results.players.money.edge.between,
      results.players.money.edge.high, results.players.money.edge.low, results.players.money.edge.value,
      results.players.money.n0, results.players.money.n0.between, results.players.money.n0.high, results.players.money.n0.low,
      results.players.money.n0.value, results.players.money.risk_of_ruin, results.players.money.risk_of_ruin.between,
      results.players.money.risk_of_ruin.high, results.players.money.risk_of_ruin.low, results.players.money.risk_of_ruin.value,
      results.players.money.score, results.players.money.score.between, results.players.money.score.high,
      results.players.money.score.low, results.players.money.score.value, results.players.money.units_per_100_rounds,
      results.players.money.units_per_100_rounds.between, results.players.money.units_per_100_rounds.high,
      results.players.money.units_per_100_rounds.low, results.players.money.units_per_100_rounds.value,
      results.players.name, results.players.never_started, results.players.number, results.players.output,
      results.players.params, results.players.played, results.players.public_name, results.players.rank,
      results.players.return_per_bet, results.players.rounds, results.players.ruined, results.players.sandboxed,
      results.players.sha256, results.players.source, results.players.status, results.players.student_id,
      results.players.student_name, results.players.why_unranked, results.players.wins, results.players.worst_rank,
      results.ranked_by, results.rules, results.rules.betting, results.rules.cards_to_the_cut, results.rules.croupier_draws,
      results.rules.cut_card, results.rules.double, results.rules.double_after_split, results.rules.has_hole_card,
      results.rules.max_bet, results.rules.natural_pays, results.rules.out_of_cards, results.rules.peek,
      results.rules.penetration, results.rules.pot, results.rules.preset, results.rules.reshuffle, results.rules.resplit_aces,
      results.rules.settings, results.rules.soft_17, results.rules.spec, results.rules.split_hands, results.rules.surrender,
      results.rules.top, results.sandbox, results.season, results.season.movements, results.season.movements.between,
      results.season.movements.difference, results.season.movements.entry, results.season.movements.outcome,
      results.season.movements.places, results.season.of, results.season.other_runs, results.season.runs,
      results.season.runs.conditions, results.season.runs.date, results.season.runs.decks, results.season.runs.id,
      results.season.runs.name, results.season.runs.players, results.season.runs.players.high, results.season.runs.players.low,
      results.season.runs.players.name, results.season.runs.players.params_sha256, results.season.runs.players.place,
      results.season.runs.players.score, results.season.runs.players.sha256, results.season.runs.players.status,
      results.seed, results.tie_margin, results.transcripts, results.until_decided, results.versions,
      results.warnings, stopped_early, untested_bet, untested_insure, usage, usage.add, usage.memory_mb,
      usage.seconds, usage.start_seconds]
  bj_bench.harness.Diagnosis:
    parameters: []
    attributes: [as_json, holds, problem, sandbox, trials, trials.attempt, trials.layer, trials.outcome]
  bj_bench.harness.Exhibition:
    parameters: []
    attributes: [faults, faults.deck, faults.kind, faults.lost_process, faults.message, faults.position,
      faults.round, faults.traceback, output, transcript]
  bj_bench.harness.Grades:
    parameters: []
    attributes: [as_json, awkward_decks, cautious_wins, decks, folder, name, programs, programs.claimed_wins,
      programs.count, programs.custom_wins, programs.decks_not_run, programs.decks_scored, programs.mistakes,
      programs.mistakes.cards, programs.mistakes.category, programs.mistakes.deck, programs.mistakes.expected,
      programs.mistakes.found, programs.mistakes.kind, programs.mistakes.line, programs.mistakes.output,
      programs.mistakes.problem, programs.mistakes.times, programs.name, programs.peeking, programs.reading,
      sandbox, seed, warnings]
  bj_bench.harness.Replay:
    parameters: []
    attributes: [decisions, decisions.action, decisions.action.DECLINE, decisions.action.DOUBLE, decisions.action.HIT,
      decisions.action.INSURE, decisions.action.SPLIT, decisions.action.STAND, decisions.action.SURRENDER,
      decisions.cost, decisions.round, decisions.values, decisions.values.best, decisions.values.best,
      decisions.values.decline, decisions.values.hit, decisions.values.insure, decisions.values.offered,
      decisions.values.offered, decisions.values.stand, decisions.values.times, decisions.view, decisions.view.actions,
      decisions.view.bet, decisions.view.cards_left, decisions.view.discards, decisions.view.hand, decisions.view.history,
      decisions.view.packs, decisions.view.pot, decisions.view.rng, decisions.view.rules, decisions.view.score,
      decisions.view.soft, decisions.view.splits, decisions.view.total, decisions.view.unseen, decisions.view.up_card,
      decisions.view.up_value, deck, disqualified, fault, fault.deck, fault.kind, fault.lost_process,
      fault.message, fault.position, fault.round, fault.traceback, metric, player, rounds, rounds.bet,
      rounds.croupier, rounds.gain, rounds.hands, rounds.insurance, rounds.player, rounds.winner, rules,
      rules.betting, rules.cards_to_the_cut, rules.croupier_draws, rules.cut_card, rules.double, rules.double_after_split,
      rules.has_hole_card, rules.max_bet, rules.natural_pays, rules.out_of_cards, rules.peek, rules.penetration,
      rules.pot, rules.preset, rules.reshuffle, rules.resplit_aces, rules.settings, rules.soft_17, rules.spec,
      rules.split_hands, rules.surrender, rules.top]
  bj_bench.harness.Results:
    parameters: []
    attributes: [as_json, baseline, comparisons, comparisons.allowance, comparisons.baseline, comparisons.decks_needed,
      comparisons.difference, comparisons.high, comparisons.low, comparisons.outcome, comparisons.p, comparisons.p_corrected,
      comparisons.player, comparisons.reversed, comparisons.test, comparisons.ties, config, confirmation,
      decks, distinct_decks, folder, format, gates, gates.gate, gates.passed, gates.reason, gates.statement,
      inline_config, limits, limits.deck_seconds, limits.fault_rate, limits.faults, limits.memory_mb,
      limits.scratch_mb, limits.start_seconds, luck, metric, name, pairs, pairs.allowance, pairs.baseline,
      pairs.decks_needed, pairs.difference, pairs.high, pairs.low, pairs.outcome, pairs.p, pairs.p_corrected,
      pairs.player, pairs.reversed, pairs.test, pairs.ties, passed, players, players.adjusted, players.decks,
      players.fault_reports, players.fault_reports.deck, players.fault_reports.kind, players.fault_reports.lost_process,
      players.fault_reports.message, players.fault_reports.position, players.fault_reports.round, players.fault_reports.traceback,
      players.faults, players.flags, players.forfeits, players.high, players.identical_to, players.lockstep,
      players.low, players.money, players.money.bankroll, players.money.deviation, players.money.edge,
      players.money.edge.between, players.money.edge.high, players.money.edge.low, players.money.edge.value,
      players.money.n0, players.money.n0.between, players.money.n0.high, players.money.n0.low, players.money.n0.value,
      players.money.risk_of_ruin, players.money.risk_of_ruin.between, players.money.risk_of_ruin.high,
      players.money.risk_of_ruin.low, players.money.risk_of_ruin.value, players.money.score, players.money.score.between,
      players.money.score.high, players.money.score.low, players.money.score.value, players.money.units_per_100_rounds,
      players.money.units_per_100_rounds.between, players.money.units_per_100_rounds.high, players.money.units_per_100_rounds.low,
      players.money.units_per_100_rounds.value, players.name, players.never_started, players.number, players.output,
      players.params, players.played, players.public_name, players.rank, players.return_per_bet, players.rounds,
      players.ruined, players.sandboxed, players.sha256, players.source, players.status, players.student_id,
      players.student_name, players.why_unranked, players.wins, players.worst_rank, ranked_by, rules,
      rules.betting, rules.cards_to_the_cut, rules.croupier_draws, rules.cut_card, rules.double, rules.double_after_split,
      rules.has_hole_card, rules.max_bet, rules.natural_pays, rules.out_of_cards, rules.peek, rules.penetration,
      rules.pot, rules.preset, rules.reshuffle, rules.resplit_aces, rules.settings, rules.soft_17, rules.spec,
      rules.split_hands, rules.surrender, rules.top, sandbox, season, season.movements, season.movements.between,
      season.movements.difference, season.movements.entry, season.movements.outcome, season.movements.places,
      season.of, season.other_runs, season.runs, season.runs.conditions, season.runs.date, season.runs.decks,
      season.runs.id, season.runs.name, season.runs.players, season.runs.players.high, season.runs.players.low,
      season.runs.players.name, season.runs.players.params_sha256, season.runs.players.place, season.runs.players.score,
      season.runs.players.sha256, season.runs.players.status, seed, tie_margin, transcripts, until_decided,
      versions, warnings]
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
    - [rules, KEYWORD_ONLY, null]
    - [limits, KEYWORD_ONLY, null]
    - [decks, KEYWORD_ONLY, 200]
    - [seed, KEYWORD_ONLY, null]
    - [sandbox, KEYWORD_ONLY, full]
    - [progress, KEYWORD_ONLY, null]
    attributes: [as_json, awkward, awkward.deck, awkward.kind, awkward.lost_process, awkward.message,
      awkward.position, awkward.round, awkward.traceback, cost_of_mistakes, distance, distance.high, distance.is_exact,
      distance.low, distance.scale, distance.scale_high, distance.scale_low, distance.shortfall, habits,
      habits.cost, habits.description, habits.mistakes, habits.times, output, passed, player, player.adjusted,
      player.decks, player.fault_reports, player.fault_reports.deck, player.fault_reports.kind, player.fault_reports.lost_process,
      player.fault_reports.message, player.fault_reports.position, player.fault_reports.round, player.fault_reports.traceback,
      player.faults, player.flags, player.forfeits, player.high, player.identical_to, player.lockstep,
      player.low, player.money, player.money.bankroll, player.money.deviation, player.money.edge, player.money.edge.between,
      player.money.edge.high, player.money.edge.low, player.money.edge.value, player.money.n0, player.money.n0.between,
      player.money.n0.high, player.money.n0.low, player.money.n0.value, player.money.risk_of_ruin, player.money.risk_of_ruin.between,
      player.money.risk_of_ruin.high, player.money.risk_of_ruin.low, player.money.risk_of_ruin.value,
      player.money.score, player.money.score.between, player.money.score.high, player.money.score.low,
      player.money.score.value, player.money.units_per_100_rounds, player.money.units_per_100_rounds.between,
      player.money.units_per_100_rounds.high, player.money.units_per_100_rounds.low, player.money.units_per_100_rounds.value,
      player.name, player.never_started, player.number, player.output, player.params, player.played, player.public_name,
      player.rank, player.return_per_bet, player.rounds, player.ruined, player.sandboxed, player.sha256,
      player.source, player.status, player.student_id, player.student_name, player.why_unranked, player.wins,
      player.worst_rank, reproducible, results, results.as_json, results.baseline, results.comparisons,
      results.comparisons.allowance, results.comparisons.baseline, results.comparisons.decks_needed, results.comparisons.difference,
      results.comparisons.high, results.comparisons.low, results.comparisons.outcome, results.comparisons.p,
      results.comparisons.p_corrected, results.comparisons.player, results.comparisons.reversed, results.comparisons.test,
      results.comparisons.ties, results.config, results.confirmation, results.decks, results.distinct_decks,
      results.folder, results.format, results.gates, results.gates.gate, results.gates.passed, results.gates.reason,
      results.gates.statement, results.inline_config, results.limits, results.limits.deck_seconds, results.limits.fault_rate,
      results.limits.faults, results.limits.memory_mb, results.limits.scratch_mb, results.limits.start_seconds,
      results.luck, results.metric, results.name, results.pairs, results.pairs.allowance, results.pairs.baseline,
      results.pairs.decks_needed, results.pairs.difference, results.pairs.high, results.pairs.low, results.pairs.outcome,
      results.pairs.p, results.pairs.p_corrected, results.pairs.player, results.pairs.reversed, results.pairs.test,
      results.pairs.ties, results.passed, results.players, results.players.adjusted, results.players.decks,
      results.players.fault_reports, results.players.fault_reports.deck, results.players.fault_reports.kind,
      results.players.fault_reports.lost_process, results.players.fault_reports.message, results.players.fault_reports.position,
      results.players.fault_reports.round, results.players.fault_reports.traceback, results.players.faults,
      results.players.flags, results.players.forfeits, results.players.high, results.players.identical_to,
      results.players.lockstep, results.players.low, results.players.money, results.players.money.bankroll,
      results.players.money.deviation, results.players.money.edge, results.players.money.edge.between,
      results.players.money.edge.high, results.players.money.edge.low, results.players.money.edge.value,
      results.players.money.n0, results.players.money.n0.between, results.players.money.n0.high, results.players.money.n0.low,
      results.players.money.n0.value, results.players.money.risk_of_ruin, results.players.money.risk_of_ruin.between,
      results.players.money.risk_of_ruin.high, results.players.money.risk_of_ruin.low, results.players.money.risk_of_ruin.value,
      results.players.money.score, results.players.money.score.between, results.players.money.score.high,
      results.players.money.score.low, results.players.money.score.value, results.players.money.units_per_100_rounds,
      results.players.money.units_per_100_rounds.between, results.players.money.units_per_100_rounds.high,
      results.players.money.units_per_100_rounds.low, results.players.money.units_per_100_rounds.value,
      results.players.name, results.players.never_started, results.players.number, results.players.output,
      results.players.params, results.players.played, results.players.public_name, results.players.rank,
      results.players.return_per_bet, results.players.rounds, results.players.ruined, results.players.sandboxed,
      results.players.sha256, results.players.source, results.players.status, results.players.student_id,
      results.players.student_name, results.players.why_unranked, results.players.wins, results.players.worst_rank,
      results.ranked_by, results.rules, results.rules.betting, results.rules.cards_to_the_cut, results.rules.croupier_draws,
      results.rules.cut_card, results.rules.double, results.rules.double_after_split, results.rules.has_hole_card,
      results.rules.max_bet, results.rules.natural_pays, results.rules.out_of_cards, results.rules.peek,
      results.rules.penetration, results.rules.pot, results.rules.preset, results.rules.reshuffle, results.rules.resplit_aces,
      results.rules.settings, results.rules.soft_17, results.rules.spec, results.rules.split_hands, results.rules.surrender,
      results.rules.top, results.sandbox, results.season, results.season.movements, results.season.movements.between,
      results.season.movements.difference, results.season.movements.entry, results.season.movements.outcome,
      results.season.movements.places, results.season.of, results.season.other_runs, results.season.runs,
      results.season.runs.conditions, results.season.runs.date, results.season.runs.decks, results.season.runs.id,
      results.season.runs.name, results.season.runs.players, results.season.runs.players.high, results.season.runs.players.low,
      results.season.runs.players.name, results.season.runs.players.params_sha256, results.season.runs.players.place,
      results.season.runs.players.score, results.season.runs.players.sha256, results.season.runs.players.status,
      results.seed, results.tie_margin, results.transcripts, results.until_decided, results.versions,
      results.warnings, stopped_early, untested_bet, untested_insure, usage, usage.add, usage.memory_mb,
      usage.seconds, usage.start_seconds]
  bj_bench.harness.check_each:
    parameters:
    - [players, POSITIONAL_OR_KEYWORD, required]
    - [params, KEYWORD_ONLY, null]
    - [config, KEYWORD_ONLY, null]
    - [rules, KEYWORD_ONLY, null]
    - [limits, KEYWORD_ONLY, null]
    - [decks, KEYWORD_ONLY, 200]
    - [seed, KEYWORD_ONLY, null]
    - [sandbox, KEYWORD_ONLY, full]
    - [progress, KEYWORD_ONLY, null]
    attributes: [as_json, awkward, awkward.deck, awkward.kind, awkward.lost_process, awkward.message,
      awkward.position, awkward.round, awkward.traceback, cost_of_mistakes, distance, distance.high, distance.is_exact,
      distance.low, distance.scale, distance.scale_high, distance.scale_low, distance.shortfall, habits,
      habits.cost, habits.description, habits.mistakes, habits.times, output, passed, player, player.adjusted,
      player.decks, player.fault_reports, player.fault_reports.deck, player.fault_reports.kind, player.fault_reports.lost_process,
      player.fault_reports.message, player.fault_reports.position, player.fault_reports.round, player.fault_reports.traceback,
      player.faults, player.flags, player.forfeits, player.high, player.identical_to, player.lockstep,
      player.low, player.money, player.money.bankroll, player.money.deviation, player.money.edge, player.money.edge.between,
      player.money.edge.high, player.money.edge.low, player.money.edge.value, player.money.n0, player.money.n0.between,
      player.money.n0.high, player.money.n0.low, player.money.n0.value, player.money.risk_of_ruin, player.money.risk_of_ruin.between,
      player.money.risk_of_ruin.high, player.money.risk_of_ruin.low, player.money.risk_of_ruin.value,
      player.money.score, player.money.score.between, player.money.score.high, player.money.score.low,
      player.money.score.value, player.money.units_per_100_rounds, player.money.units_per_100_rounds.between,
      player.money.units_per_100_rounds.high, player.money.units_per_100_rounds.low, player.money.units_per_100_rounds.value,
      player.name, player.never_started, player.number, player.output, player.params, player.played, player.public_name,
      player.rank, player.return_per_bet, player.rounds, player.ruined, player.sandboxed, player.sha256,
      player.source, player.status, player.student_id, player.student_name, player.why_unranked, player.wins,
      player.worst_rank, reproducible, results, results.as_json, results.baseline, results.comparisons,
      results.comparisons.allowance, results.comparisons.baseline, results.comparisons.decks_needed, results.comparisons.difference,
      results.comparisons.high, results.comparisons.low, results.comparisons.outcome, results.comparisons.p,
      results.comparisons.p_corrected, results.comparisons.player, results.comparisons.reversed, results.comparisons.test,
      results.comparisons.ties, results.config, results.confirmation, results.decks, results.distinct_decks,
      results.folder, results.format, results.gates, results.gates.gate, results.gates.passed, results.gates.reason,
      results.gates.statement, results.inline_config, results.limits, results.limits.deck_seconds, results.limits.fault_rate,
      results.limits.faults, results.limits.memory_mb, results.limits.scratch_mb, results.limits.start_seconds,
      results.luck, results.metric, results.name, results.pairs, results.pairs.allowance, results.pairs.baseline,
      results.pairs.decks_needed, results.pairs.difference, results.pairs.high, results.pairs.low, results.pairs.outcome,
      results.pairs.p, results.pairs.p_corrected, results.pairs.player, results.pairs.reversed, results.pairs.test,
      results.pairs.ties, results.passed, results.players, results.players.adjusted, results.players.decks,
      results.players.fault_reports, results.players.fault_reports.deck, results.players.fault_reports.kind,
      results.players.fault_reports.lost_process, results.players.fault_reports.message, results.players.fault_reports.position,
      results.players.fault_reports.round, results.players.fault_reports.traceback, results.players.faults,
      results.players.flags, results.players.forfeits, results.players.high, results.players.identical_to,
      results.players.lockstep, results.players.low, results.players.money, results.players.money.bankroll,
      results.players.money.deviation, results.players.money.edge, results.players.money.edge.between,
      results.players.money.edge.high, results.players.money.edge.low, results.players.money.edge.value,
      results.players.money.n0, results.players.money.n0.between, results.players.money.n0.high, results.players.money.n0.low,
      results.players.money.n0.value, results.players.money.risk_of_ruin, results.players.money.risk_of_ruin.between,
      results.players.money.risk_of_ruin.high, results.players.money.risk_of_ruin.low, results.players.money.risk_of_ruin.value,
      results.players.money.score, results.players.money.score.between, results.players.money.score.high,
      results.players.money.score.low, results.players.money.score.value, results.players.money.units_per_100_rounds,
      results.players.money.units_per_100_rounds.between, results.players.money.units_per_100_rounds.high,
      results.players.money.units_per_100_rounds.low, results.players.money.units_per_100_rounds.value,
      results.players.name, results.players.never_started, results.players.number, results.players.output,
      results.players.params, results.players.played, results.players.public_name, results.players.rank,
      results.players.return_per_bet, results.players.rounds, results.players.ruined, results.players.sandboxed,
      results.players.sha256, results.players.source, results.players.status, results.players.student_id,
      results.players.student_name, results.players.why_unranked, results.players.wins, results.players.worst_rank,
      results.ranked_by, results.rules, results.rules.betting, results.rules.cards_to_the_cut, results.rules.croupier_draws,
      results.rules.cut_card, results.rules.double, results.rules.double_after_split, results.rules.has_hole_card,
      results.rules.max_bet, results.rules.natural_pays, results.rules.out_of_cards, results.rules.peek,
      results.rules.penetration, results.rules.pot, results.rules.preset, results.rules.reshuffle, results.rules.resplit_aces,
      results.rules.settings, results.rules.soft_17, results.rules.spec, results.rules.split_hands, results.rules.surrender,
      results.rules.top, results.sandbox, results.season, results.season.movements, results.season.movements.between,
      results.season.movements.difference, results.season.movements.entry, results.season.movements.outcome,
      results.season.movements.places, results.season.of, results.season.other_runs, results.season.runs,
      results.season.runs.conditions, results.season.runs.date, results.season.runs.decks, results.season.runs.id,
      results.season.runs.name, results.season.runs.players, results.season.runs.players.high, results.season.runs.players.low,
      results.season.runs.players.name, results.season.runs.players.params_sha256, results.season.runs.players.place,
      results.season.runs.players.score, results.season.runs.players.sha256, results.season.runs.players.status,
      results.seed, results.tie_margin, results.transcripts, results.until_decided, results.versions,
      results.warnings, stopped_early, untested_bet, untested_insure, usage, usage.add, usage.memory_mb,
      usage.seconds, usage.start_seconds]
  bj_bench.harness.diagnose:
    parameters:
    - [name, POSITIONAL_OR_KEYWORD, full]
    attributes: [as_json, holds, problem, sandbox, trials, trials.attempt, trials.layer, trials.outcome]
  bj_bench.harness.grade:
    parameters:
    - [config, POSITIONAL_OR_KEYWORD, required]
    - [out, KEYWORD_ONLY, null]
    - [workers, KEYWORD_ONLY, null]
    - [seed, KEYWORD_ONLY, null]
    - [sandbox, KEYWORD_ONLY, full]
    - [overwrite, KEYWORD_ONLY, false]
    - [progress, KEYWORD_ONLY, null]
    attributes: [as_json, awkward_decks, cautious_wins, decks, folder, name, programs, programs.claimed_wins,
      programs.count, programs.custom_wins, programs.decks_not_run, programs.decks_scored, programs.mistakes,
      programs.mistakes.cards, programs.mistakes.category, programs.mistakes.deck, programs.mistakes.expected,
      programs.mistakes.found, programs.mistakes.kind, programs.mistakes.line, programs.mistakes.output,
      programs.mistakes.problem, programs.mistakes.times, programs.name, programs.peeking, programs.reading,
      sandbox, seed, warnings]
  bj_bench.harness.init_contest:
    parameters:
    - [folder, POSITIONAL_OR_KEYWORD, required]
    - [rules, KEYWORD_ONLY, workshop]
    - [source, KEYWORD_ONLY, null]
    attributes: []
  bj_bench.harness.load_results:
    parameters:
    - [run, POSITIONAL_OR_KEYWORD, required]
    attributes: [as_json, baseline, comparisons, comparisons.allowance, comparisons.baseline, comparisons.decks_needed,
      comparisons.difference, comparisons.high, comparisons.low, comparisons.outcome, comparisons.p, comparisons.p_corrected,
      comparisons.player, comparisons.reversed, comparisons.test, comparisons.ties, config, confirmation,
      decks, distinct_decks, folder, format, gates, gates.gate, gates.passed, gates.reason, gates.statement,
      inline_config, limits, limits.deck_seconds, limits.fault_rate, limits.faults, limits.memory_mb,
      limits.scratch_mb, limits.start_seconds, luck, metric, name, pairs, pairs.allowance, pairs.baseline,
      pairs.decks_needed, pairs.difference, pairs.high, pairs.low, pairs.outcome, pairs.p, pairs.p_corrected,
      pairs.player, pairs.reversed, pairs.test, pairs.ties, passed, players, players.adjusted, players.decks,
      players.fault_reports, players.fault_reports.deck, players.fault_reports.kind, players.fault_reports.lost_process,
      players.fault_reports.message, players.fault_reports.position, players.fault_reports.round, players.fault_reports.traceback,
      players.faults, players.flags, players.forfeits, players.high, players.identical_to, players.lockstep,
      players.low, players.money, players.money.bankroll, players.money.deviation, players.money.edge,
      players.money.edge.between, players.money.edge.high, players.money.edge.low, players.money.edge.value,
      players.money.n0, players.money.n0.between, players.money.n0.high, players.money.n0.low, players.money.n0.value,
      players.money.risk_of_ruin, players.money.risk_of_ruin.between, players.money.risk_of_ruin.high,
      players.money.risk_of_ruin.low, players.money.risk_of_ruin.value, players.money.score, players.money.score.between,
      players.money.score.high, players.money.score.low, players.money.score.value, players.money.units_per_100_rounds,
      players.money.units_per_100_rounds.between, players.money.units_per_100_rounds.high, players.money.units_per_100_rounds.low,
      players.money.units_per_100_rounds.value, players.name, players.never_started, players.number, players.output,
      players.params, players.played, players.public_name, players.rank, players.return_per_bet, players.rounds,
      players.ruined, players.sandboxed, players.sha256, players.source, players.status, players.student_id,
      players.student_name, players.why_unranked, players.wins, players.worst_rank, ranked_by, rules,
      rules.betting, rules.cards_to_the_cut, rules.croupier_draws, rules.cut_card, rules.double, rules.double_after_split,
      rules.has_hole_card, rules.max_bet, rules.natural_pays, rules.out_of_cards, rules.peek, rules.penetration,
      rules.pot, rules.preset, rules.reshuffle, rules.resplit_aces, rules.settings, rules.soft_17, rules.spec,
      rules.split_hands, rules.surrender, rules.top, sandbox, season, season.movements, season.movements.between,
      season.movements.difference, season.movements.entry, season.movements.outcome, season.movements.places,
      season.of, season.other_runs, season.runs, season.runs.conditions, season.runs.date, season.runs.decks,
      season.runs.id, season.runs.name, season.runs.players, season.runs.players.high, season.runs.players.low,
      season.runs.players.name, season.runs.players.params_sha256, season.runs.players.place, season.runs.players.score,
      season.runs.players.sha256, season.runs.players.status, seed, tie_margin, transcripts, until_decided,
      versions, warnings]
  bj_bench.harness.new_player:
    parameters:
    - [path, POSITIONAL_OR_KEYWORD, required]
    - [rules, KEYWORD_ONLY, workshop]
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
    - [config, KEYWORD_ONLY, null]
    attributes: [faults, faults.deck, faults.kind, faults.lost_process, faults.message, faults.position,
      faults.round, faults.traceback, output, transcript]
  bj_bench.harness.play_table:
    parameters:
    - [lang, KEYWORD_ONLY, es]
    - [seed, KEYWORD_ONLY, null]
    - [deck, KEYWORD_ONLY, null]
    - [hint, KEYWORD_ONLY, false]
    - [max_pot, KEYWORD_ONLY, null]
    - [stdin, KEYWORD_ONLY, null]
    - [stdout, KEYWORD_ONLY, null]
    attributes: [add, croupier_streak, hands, hands.bet, hands.croupier, hands.gain, hands.hands, hands.insurance,
      hands.player, hands.winner, highest_pot, largest_loss, naturals, pot, pots_before, settle, wins]
  bj_bench.harness.publish:
    parameters:
    - [run, POSITIONAL_OR_KEYWORD, required]
    - [out, POSITIONAL_OR_KEYWORD, required]
    attributes: []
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
    attributes: [decisions, decisions.action, decisions.action.DECLINE, decisions.action.DOUBLE, decisions.action.HIT,
      decisions.action.INSURE, decisions.action.SPLIT, decisions.action.STAND, decisions.action.SURRENDER,
      decisions.cost, decisions.round, decisions.values, decisions.values.best, decisions.values.best,
      decisions.values.decline, decisions.values.hit, decisions.values.insure, decisions.values.offered,
      decisions.values.offered, decisions.values.stand, decisions.values.times, decisions.view, decisions.view.actions,
      decisions.view.bet, decisions.view.cards_left, decisions.view.discards, decisions.view.hand, decisions.view.history,
      decisions.view.packs, decisions.view.pot, decisions.view.rng, decisions.view.rules, decisions.view.score,
      decisions.view.soft, decisions.view.splits, decisions.view.total, decisions.view.unseen, decisions.view.up_card,
      decisions.view.up_value, deck, disqualified, fault, fault.deck, fault.kind, fault.lost_process,
      fault.message, fault.position, fault.round, fault.traceback, metric, player, rounds, rounds.bet,
      rounds.croupier, rounds.gain, rounds.hands, rounds.insurance, rounds.player, rounds.winner, rules,
      rules.betting, rules.cards_to_the_cut, rules.croupier_draws, rules.cut_card, rules.double, rules.double_after_split,
      rules.has_hole_card, rules.max_bet, rules.natural_pays, rules.out_of_cards, rules.peek, rules.penetration,
      rules.pot, rules.preset, rules.reshuffle, rules.resplit_aces, rules.settings, rules.soft_17, rules.spec,
      rules.split_hands, rules.surrender, rules.top]
  bj_bench.harness.run:
    parameters:
    - [config, POSITIONAL_OR_KEYWORD, required]
    - [out, KEYWORD_ONLY, null]
    - [workers, KEYWORD_ONLY, null]
    - [decks, KEYWORD_ONLY, null]
    - [seed, KEYWORD_ONLY, null]
    - [history, KEYWORD_ONLY, null]
    - [sandbox, KEYWORD_ONLY, full]
    - [overwrite, KEYWORD_ONLY, false]
    - [resume, KEYWORD_ONLY, false]
    - [until_decided, KEYWORD_ONLY, false]
    - [tie_margin, KEYWORD_ONLY, null]
    - [scheduler, KEYWORD_ONLY, null]
    - [progress, KEYWORD_ONLY, null]
    - [started, KEYWORD_ONLY, null]
    attributes: [as_json, baseline, comparisons, comparisons.allowance, comparisons.baseline, comparisons.decks_needed,
      comparisons.difference, comparisons.high, comparisons.low, comparisons.outcome, comparisons.p, comparisons.p_corrected,
      comparisons.player, comparisons.reversed, comparisons.test, comparisons.ties, config, confirmation,
      decks, distinct_decks, folder, format, gates, gates.gate, gates.passed, gates.reason, gates.statement,
      inline_config, limits, limits.deck_seconds, limits.fault_rate, limits.faults, limits.memory_mb,
      limits.scratch_mb, limits.start_seconds, luck, metric, name, pairs, pairs.allowance, pairs.baseline,
      pairs.decks_needed, pairs.difference, pairs.high, pairs.low, pairs.outcome, pairs.p, pairs.p_corrected,
      pairs.player, pairs.reversed, pairs.test, pairs.ties, passed, players, players.adjusted, players.decks,
      players.fault_reports, players.fault_reports.deck, players.fault_reports.kind, players.fault_reports.lost_process,
      players.fault_reports.message, players.fault_reports.position, players.fault_reports.round, players.fault_reports.traceback,
      players.faults, players.flags, players.forfeits, players.high, players.identical_to, players.lockstep,
      players.low, players.money, players.money.bankroll, players.money.deviation, players.money.edge,
      players.money.edge.between, players.money.edge.high, players.money.edge.low, players.money.edge.value,
      players.money.n0, players.money.n0.between, players.money.n0.high, players.money.n0.low, players.money.n0.value,
      players.money.risk_of_ruin, players.money.risk_of_ruin.between, players.money.risk_of_ruin.high,
      players.money.risk_of_ruin.low, players.money.risk_of_ruin.value, players.money.score, players.money.score.between,
      players.money.score.high, players.money.score.low, players.money.score.value, players.money.units_per_100_rounds,
      players.money.units_per_100_rounds.between, players.money.units_per_100_rounds.high, players.money.units_per_100_rounds.low,
      players.money.units_per_100_rounds.value, players.name, players.never_started, players.number, players.output,
      players.params, players.played, players.public_name, players.rank, players.return_per_bet, players.rounds,
      players.ruined, players.sandboxed, players.sha256, players.source, players.status, players.student_id,
      players.student_name, players.why_unranked, players.wins, players.worst_rank, ranked_by, rules,
      rules.betting, rules.cards_to_the_cut, rules.croupier_draws, rules.cut_card, rules.double, rules.double_after_split,
      rules.has_hole_card, rules.max_bet, rules.natural_pays, rules.out_of_cards, rules.peek, rules.penetration,
      rules.pot, rules.preset, rules.reshuffle, rules.resplit_aces, rules.settings, rules.soft_17, rules.spec,
      rules.split_hands, rules.surrender, rules.top, sandbox, season, season.movements, season.movements.between,
      season.movements.difference, season.movements.entry, season.movements.outcome, season.movements.places,
      season.of, season.other_runs, season.runs, season.runs.conditions, season.runs.date, season.runs.decks,
      season.runs.id, season.runs.name, season.runs.players, season.runs.players.high, season.runs.players.low,
      season.runs.players.name, season.runs.players.params_sha256, season.runs.players.place, season.runs.players.score,
      season.runs.players.sha256, season.runs.players.status, seed, tie_margin, transcripts, until_decided,
      versions, warnings]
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
  bj_bench.harness.write_feedback:
    parameters:
    - [run, POSITIONAL_OR_KEYWORD, required]
    - [out, POSITIONAL_OR_KEYWORD, required]
    - [overwrite, KEYWORD_ONLY, false]
    - [progress, KEYWORD_ONLY, null]
    attributes: []
