from jyotisha.accounts.admin import roles, users

__all__ = ["roles", "users"]
