def decide(view):
    if view.hand == ("K", "Q"):
        raise ValueError("no luck")
    return "hit" if view.total < 13 else "stand"
