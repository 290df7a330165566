def decide(view):
    if view.soft and view.total == 13:
        return "hit" if view[0] < 18 else "stand"
    return "hit" if view.total < 13 else "stand"
