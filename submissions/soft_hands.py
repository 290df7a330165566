"""An example entry: as cautious as the baseline, except on soft hands, which cannot bust."""


def decide(view):
    return "hit" if view.total < (18 if view.soft else 12) else "stand"
