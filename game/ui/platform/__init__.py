"""What the screens need from the machine that they run on."""
