/* The usual way to count n queens: row by row, with one bit for each attacked column and diagonal.
 * A solution's mirror image is one too, so only the left half of the first row is tried. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t completions(uint32_t free_columns, uint32_t falling, uint32_t rising)
{
    if (free_columns == 0)
        return 1;
    uint64_t found = 0;
    uint32_t safe = free_columns & ~(falling | rising);
    while (safe != 0) {
        uint32_t queen = safe & -safe;
        safe ^= queen;
        found += completions(free_columns ^ queen, (falling | queen) << 1, (rising | queen) >> 1);
    }
    return found;
}

int main(int argc, char **argv)
{
    int n = argc == 2 ? atoi(argv[1]) : 0;
    if (n < 1 || n > 27) {
        fputs("give the side of the board, from 1 to 27\n", stderr);
        return 2;
    }
    uint32_t columns = (UINT32_C(1) << n) - 1;
    uint64_t found = 0;
    for (int column = 0; column <= n - 1 - column; column++) {
        uint32_t queen = UINT32_C(1) << column;
        int images = column == n - 1 - column ? 1 : 2;
        found += images * completions(columns ^ queen, queen << 1, queen >> 1);
    }
    printf("%" PRIu64 "\n", found);
    return 0;
}
