"""What the lessons import: data, two spam filters, pictures and widgets."""

from helpers.data import load_fraud, load_mammography, load_page_blocks, load_spam
from helpers.filters import first_filter, spam_features, tfidf_filter
from helpers.style import COLOURS, show
