def bet(view):
    return 7 if view.unseen["A"] == 0 else 10


def decide(view):
    return "hit" if view.total < 14 else "stand"
