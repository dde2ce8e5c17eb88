"""A real solution, for tests and benchmarks."""

# Deal 2 with 1 cell in 84 moves. The finish, after the winning move, is left out.
NEARLY_WON = (
    "1h 6a 64 62 65 15 1h 61 65 21 2h 76 74 7h 5h a2 57 5a 51 58 54 56 a8 58 46 86 8h 7h 75v2 7h "
    "4h 4h 1h 1h 5h 1h 1a 42 65 6h 6h 46 1h 4h 4h 5h 14 1h 5h ah 35 3h 3a 8h 83 85 8h 6h 2h 6h 2h "
    "6h 2h 2h 6h 6h 4h"
)
WINNING_MOVE = "34v2"
SOLUTION = f"{NEARLY_WON} {WINNING_MOVE}"
