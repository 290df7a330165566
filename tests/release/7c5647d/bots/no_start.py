import a_missing_package


def decide(view):
    return "stand"
