import type { Review } from '../../storage/reviews/verdict.js';

function changesVerdict(review: Review, before: Review): boolean {
  return (
    review.changes.length > 0 ||
    review.classification !== before.classification ||
    review.section !== before.section ||
    review.condition !== before.condition
  );
}

/** The reviews since the last withdrawal. A later one adds a name and a comment, and erases none. */
export function reviewsInForce(history: readonly Review[]): Review[] {
  return history.slice(history.findLastIndex(({ status }) => status === 'withdrawn') + 1);
}

/** The people who have signed the verdict as it now stands. A change needs its own countersignature. */
export function signersOf(history: readonly Review[]): string[] {
  const reviews = reviewsInForce(history);
  const first = reviews.findLastIndex((review, at) => at === 0 || changesVerdict(review, reviews[at - 1]));
  return [...new Set(reviews.slice(first).map(({ reviewer }) => reviewer))];
}
