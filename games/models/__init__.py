from games.models.play import Play

__all__ = ["Play"]
