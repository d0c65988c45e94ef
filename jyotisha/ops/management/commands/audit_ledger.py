from typing import Any

from django.core.management.base import BaseCommand, CommandError

from billing import ledger
from billing.models import Wallet
from jyotisha.ops.audit import audit_ledger


class Command(BaseCommand):
    help = "Check that balances equal their entries, and that every open reservation belongs to running work."

    def handle(self, *args: Any, **options: Any) -> str:
        if faults := audit_ledger():
            self.stdout.write("\n".join(faults))
            raise CommandError(f"The ledger does not add up. Discrepancies: {len(faults)}.")
        wallets, running = Wallet.objects.count(), ledger.open_reservations().count()
        return f"The ledger adds up. Wallets: {wallets}. Reservations still running: {running}."
