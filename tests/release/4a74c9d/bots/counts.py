tens = 0


def decide(view):
    global tens
    tens += view.up_value == 10
    return "hit" if view.total < 12 + tens else "stand"
