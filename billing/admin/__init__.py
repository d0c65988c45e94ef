from billing.admin import adjustments, audit_trail, codes, ledger, pricing

__all__ = ["adjustments", "audit_trail", "codes", "ledger", "pricing"]
