def decide(view):
    if view.total < 12:
        return "hit"
