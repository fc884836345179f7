"""Which boards and badges each person sees: their say over it, the picks, and the training."""
