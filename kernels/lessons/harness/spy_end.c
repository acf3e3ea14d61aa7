// See spy_begin.c.
char spy_data_end = 1, spy_zeros_end;
