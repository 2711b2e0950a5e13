"""Timing a window's frames in pyglet's real event loop."""

from time import perf_counter

WARM_UP = 30


def frame_times(window, frames, before_each=lambda frame: None, warm_up=WARM_UP):
    """Each frame's input, update, drawing and flip, without the wait for the next."""
    import pyglet

    loop, times, due = pyglet.app.event_loop, [], []
    idle, dispatch = loop.idle, window.dispatch_event

    def noticing(event, *arguments):
        if event == "on_update":
            due.append(True)
            before_each(len(times))
        return dispatch(event, *arguments)

    def timed():
        start = perf_counter()
        wait = idle()
        if due:
            due.clear()
            window.ctx.finish()  # A driver may return from the flip with work still to do.
            times.append(perf_counter() - start)
        if len(times) == warm_up + frames:
            loop.exit()
        return wait

    window.dispatch_event, loop.idle = noticing, timed
    try:
        loop.run(None)
    finally:
        del window.dispatch_event, loop.idle
    return times[warm_up:]
