from tests.support.window import real_window, user

__all__ = ["real_window", "user"]
