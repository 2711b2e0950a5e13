from tests.support.made_up import made_up

__all__ = ["made_up"]
