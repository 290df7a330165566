"""A seat is the adapter through which a job asks one kind of player for its moves."""
