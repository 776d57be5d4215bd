"""Moved to cogs.runtime.timed.call."""

from cogs.runtime.timed.call import TimedCall

__all__ = ["TimedCall"]
