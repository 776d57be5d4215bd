"""Importing this readies the process that the bot's workers are forked from."""

import gc
import signal

from solver.warm_up import warm_up

# If a signal to the whole group ended this process, its workers would be taken for dead.
signal.signal(signal.SIGTERM, signal.SIG_IGN)
warm_up()
# Or each worker's garbage collector would touch, and so copy, every page that they share.
gc.freeze()
