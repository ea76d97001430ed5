from datetime import datetime

from django.contrib.sessions.models import Session

from games.registry import jobs
from games.web.models.limits import RateWindow
from games.web.models.receipts import Receipt
from games.web.repeats import receipts


@jobs.tidier
def delete_expired_rows(now: datetime) -> None:
    jobs.delete_in_batches(RateWindow.objects.filter(resets_at__lt=now))
    jobs.delete_in_batches(Receipt.objects.filter(created_at__lt=now - receipts.KEPT))
    jobs.delete_in_batches(Session.objects.filter(expire_date__lt=now))
