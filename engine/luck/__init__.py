"""Luck: how much better each card was for the player than the average unseen card.

To an honest player every unseen card is as likely as any other to be shown next. So a card's luck
averages zero whatever values it is judged by, and a score less its luck has the same mean as the
score. Better values only take out more of the noise.
"""
