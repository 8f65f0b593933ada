/* Counts the placements of n amazons, none attacking another, that a quarter turn or a half turn leaves as they are.
 * It shares no code with peaceable, whose counts it confirms. The arguments are n, and 1 or 2 for the quarters. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LARGEST = 63 };

static int n;
/* For an amazon on a cell and its images: the rows that they fill, and by row the cells that they hold or attack. */
static uint64_t filled[LARGEST][LARGEST], covered[LARGEST][LARGEST][LARGEST];

static int attacks(int down, int right)
{
    down = abs(down), right = abs(right);
    return down == 0 || right == 0 || down == right || down * right == 2;
}

/* Whether the images of the cell leave each other alone. */
static int prepare(int row, int col, int quarters)
{
    int is_peaceful = 1;
    for (int turn = 0, r = row, c = col; turn < 4; turn++) {
        if (turn % quarters == 0) {
            is_peaceful &= (r == row && c == col) || !attacks(r - row, c - col);
            filled[row][col] |= UINT64_C(1) << r;
            for (int cell = 0; cell < n * n; cell++)
                covered[row][col][cell / n] |= (uint64_t)attacks(cell / n - r, cell % n - c) << cell % n;
        }
        int turned = c;
        c = n - 1 - r, r = turned;
    }
    return is_peaceful;
}

/* A half turn carries the upper rows onto the lower, so only the upper ones are kept. */
static uint64_t completions(const uint64_t *free_cells, uint64_t open_rows)
{
    if (open_rows == 0)
        return 1;
    int row = __builtin_ctzll(open_rows);
    for (uint64_t rows = open_rows; rows != 0; rows &= rows - 1)
        if (__builtin_popcountll(free_cells[__builtin_ctzll(rows)]) <= __builtin_popcountll(free_cells[row]))
            row = __builtin_ctzll(rows);
    uint64_t found = 0, left[LARGEST];
    for (uint64_t cells = free_cells[row]; cells != 0; cells &= cells - 1) {
        int col = __builtin_ctzll(cells);
        for (int other = 0; other < (n + 1) / 2; other++)
            left[other] = free_cells[other] & ~covered[row][col][other];
        found += completions(left, open_rows & ~filled[row][col]);
    }
    return found;
}

int main(int argc, char **argv)
{
    n = argc == 3 ? atoi(argv[1]) : 0;
    int quarters = argc == 3 ? atoi(argv[2]) : 0;
    if (n < 1 || n > LARGEST || quarters < 1 || quarters > 2) {
        fputs("give the side of the board, from 1 to 63, and 1 or 2 quarters of a turn\n", stderr);
        return 2;
    }
    uint64_t free_cells[LARGEST] = {0};
    for (int cell = 0; cell < n * n; cell++)
        free_cells[cell / n] |= (uint64_t)prepare(cell / n, cell % n, quarters) << cell % n;
    printf("%" PRIu64 "\n", completions(free_cells, (UINT64_C(1) << (n + 1) / 2) - 1));
    return 0;
}
