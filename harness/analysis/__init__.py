"""What each decision of a recorded game cost, and a player's costliest habits."""
