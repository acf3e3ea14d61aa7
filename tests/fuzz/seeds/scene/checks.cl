// A scene with a check of each kind.
#include "hash.h"
//@ param int count = 1000 cpu=100 range=1..100000 log "How many"
//@ param bool plain = false define
//@ buffer float2 pos[count]
//@ buffer float2 twin[len(pos)]
//@ buffer float energy[1] clear=frame
//@ view orbit distance=4 yaw=10
//@ setup scatter
//@ run move if=!plain over=count group=64 rate="moves",count*2
//@ show points pos
//@ show plot energy
//@ check with count=10 resolution=67x41 seed=2 view.distance=3 mouse=10,20 sanitize
//@ check pos against="plain/move.cl" tolerance=0 frames=10
//@ check pos against=self(plain=true) outliers=0.02
//@ check pos against=twin
//@ check pos conserved
//@ check energy range=0..1
//@ check drift by="drift.cl" range=-1e-3..1e-3
//@ check energy,twin varies
//@ check races
//@ check time against=self(plain=true)
kernel void move(global float2* pos) {}
