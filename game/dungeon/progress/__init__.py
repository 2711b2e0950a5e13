"""What a player keeps from one sitting to the next: settings, saves, bests and hints. Private."""
