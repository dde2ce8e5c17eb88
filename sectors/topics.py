def sector_topic(number: int) -> str:
    """The pages of a sector, and of its groups and games."""
    return f"sector:{number}"
