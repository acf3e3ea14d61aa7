// Linked just before the answer, as spy_end.c is just after it, so the answer's static variables lie between theirs.
char spy_data_begin = 1, spy_zeros_begin;
