// What precedes a compacted list of elements. It is list_tally in gpu/fracture/survey.c.

struct list_tally {
    uint groups[3]; // of the dispatch that takes the list
    uint count;
    uint words_needed; // for entries and records, whether they have room or not
    uint has_overrun;  // not 0 if that came near to wrapping
};
