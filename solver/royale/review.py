from solver.royale.belief.review import review

__all__ = ["review"]
