from django.dispatch import Signal

# Sent inside the transaction of every edit, adoption and undo, with `profile` (its `current` is already the new one)
# and `undone`, the revision that an undo withdrew or else None.
birth_changed = Signal()

# Sent inside the transaction that changes what is known of a person's life, with `profile`.
life_changed = Signal()

# Sent with `profile` by a page that offers to change its birth details. Each receiver returns a list of warnings.
birth_may_change = Signal()
