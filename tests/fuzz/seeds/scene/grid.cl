//@ param int side = 64 choices=32,64 define
//@ param file pattern opens=.rle,.cells
//@ param color tint = #ff8000
//@ param choice look = ember choices=ember,ocean
//@ param float glow = 0.3 range=0..1
//@ param points marks
//@ buffer uchar cells[side, side] pingpong from=rle(pattern)
//@ buffer uint changed[1]
//@ buffer image light[width / 2, cells.height >> 1]
//@ view plane center=-0.6,0 height=2.5 deep wheel=glow
//@ repeat log2(side) while=changed
//@ run step(axis=0, scale=0.5, from=cells, turn=iteration + 1) cached
//@ end
//@ run std.sort(keys=changed, values=changed) if=gpu
//@ show screen tonemap=filmic bloom=glow size=side,side
//@ samples 16
