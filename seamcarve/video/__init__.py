"""A window that follows the subject, through a video or an animation. See docs/internals/video.md.

`survey` looks at the frames, `path` finds the window's way through a shot, and `track` turns that
into boxes. Only `clip`, `filters`, `streams` and `writing` need PyAV.
"""
