print("ready")


def decide(view):
    return "hit" if view.total < (18 if view.soft else 12 + view.rng.randrange(2)) else "stand"


def bet(view):
    return 5 * (1 + view.unseen["K"])
