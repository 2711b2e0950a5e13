"""The dungeon's rules.

The same levels, seed and inputs must give the same run on every machine. So nothing here reads a
clock, iterates over a set, or uses arithmetic beyond + - * / and sqrt, which IEEE 754 pins down
(`hypot`, `**` and `sum` of floats all vary between platforms or Pythons).
"""
