"""What members do together: boards, badges, the week and tonight's games."""
