/* Counts the independent sets of a graph, one vertex at a time. It shares no code with peaceable, whose counts it confirms.
 *
 * The input is "VERTICES SIZE LIMBS", and for each vertex a mask of the 63 after it that are its neighbours, from bit 1.
 * Only sets of SIZE vertices are counted, or all if that is 0. The count is printed in hexadecimal. Counts of any
 * size up to SIZE must fit in LIMBS words of 64 bits.
 * A state is the mask of the vertices to come that are ruled out. It holds a count for each size so far. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    size_t length, slot_count;
    uint32_t *slots; /* A hash table of indices from 1. */
    uint64_t *masks, *counts;
} Layer;

static size_t size, limbs, words;

static void *zeros(size_t count, size_t bytes)
{
    void *memory = calloc(count, bytes);
    if (memory == NULL) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

static Layer with_room_for(size_t states)
{
    return (Layer){0, 2 * states, zeros(2 * states, 4), zeros(states, 8), zeros(states, 8 * words)};
}

static uint64_t *counts_of(Layer *layer, uint64_t mask)
{
    size_t slot = (mask * UINT64_C(0x9e3779b97f4a7c15) >> 32) * layer->slot_count >> 32;
    while (layer->slots[slot] != 0 && layer->masks[layer->slots[slot] - 1] != mask)
        slot = slot + 1 == layer->slot_count ? 0 : slot + 1;
    if (layer->slots[slot] == 0) {
        layer->masks[layer->length] = mask;
        layer->slots[slot] = ++layer->length;
    }
    return layer->counts + (layer->slots[slot] - 1) * words;
}

/* No count overflows its limbs, so those of all sizes add up as one long number. */
static void add(uint64_t *sum, const uint64_t *term, size_t length)
{
    unsigned __int128 carry = 0;
    for (size_t word = 0; word < length; word++) {
        carry += (unsigned __int128)sum[word] + term[word];
        sum[word] = (uint64_t)carry;
        carry >>= 64;
    }
}

int main(void)
{
    size_t vertices;
    if (scanf("%zu %zu %zu", &vertices, &size, &limbs) != 3)
        return 2;
    words = (size + 1) * limbs;
    size_t one_more = size == 0 ? 0 : limbs;
    Layer layer = with_room_for(1);
    counts_of(&layer, 0)[0] = 1;
    for (uint64_t neighbours; vertices > 0; vertices--) {
        if (scanf("%" SCNu64, &neighbours) != 1)
            return 2;
        Layer next = with_room_for(2 * layer.length);
        for (size_t state = 0; state < layer.length; state++) {
            uint64_t mask = layer.masks[state], *counts = layer.counts + state * words;
            add(counts_of(&next, mask >> 1), counts, words);
            if ((mask & 1) == 0)
                add(counts_of(&next, (mask | neighbours) >> 1) + one_more, counts, words - one_more);
        }
        free(layer.slots), free(layer.masks), free(layer.counts);
        layer = next;
    }
    for (size_t limb = limbs; limb-- > 0;)
        printf("%016" PRIx64, layer.counts[size * limbs + limb]);
    puts("");
    return 0;
}
