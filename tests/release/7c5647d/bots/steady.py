print("ready")


def decide(view):
    return "hit" if view.total < 12 + view.rng.randrange(2) else "stand"
