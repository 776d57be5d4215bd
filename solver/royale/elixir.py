from solver.royale.belief.timeline import History

__all__ = ["History"]
