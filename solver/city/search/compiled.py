"""How the inner loops are compiled, and the arrays that they pass around."""

from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

from numpy.typing import NDArray

from solver.common.errors import Refusal

try:
    from numba import njit
except ModuleNotFoundError:
    raise Refusal(
        "The city search needs numba, which an Intel Mac has only up to Python 3.13. "
        "The host must install Warcamp with that Python or an earlier one."
    ) from None

Array: TypeAlias = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Compile on first use, and keep the machine code on disk.

    The function cannot allocate: counting references to arrays would cost more than its work.
    """
    # numba notices edits only to a function's own file, yet builds in constants and functions
    # from others. It names its cache after the function, so the name carries their digest.
    function.__qualname__ += f"_{_sources_digest()}"
    return cast(F, njit(cache=True, error_model="numpy", _nrt=False)(function))


@cache
def _sources_digest() -> str:
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return blake2b(b"".join(path.read_bytes() for path in sources), digest_size=4).hexdigest()
