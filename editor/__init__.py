"""The room editor. Private: its interface is the `infame-editor` command."""
