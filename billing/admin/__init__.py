from billing.admin import adjustments, audit_trail, codes, ledger, pricing, purchases

__all__ = ["adjustments", "audit_trail", "codes", "ledger", "pricing", "purchases"]
