def decide(view):
    if view.total == 16 and view.up_value < 5:
        return "split"
    return "hit" if view.total < 13 else "stand"
