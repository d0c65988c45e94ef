from django.dispatch import Signal

# Sent inside the transaction of every edit, adoption and undo, with `profile` (its `current` is already the new one)
# and `undone`, the revision that an undo withdrew or else None.
birth_changed = Signal()
