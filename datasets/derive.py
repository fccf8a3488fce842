"""Derive the shipped data files from the four originals, which README.md lists.

Usage: python datasets/derive.py FOLDER_WITH_THE_ORIGINALS
"""

import csv
import hashlib
import html
import re
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

HERE = Path(__file__).parent
SHA256 = {
    "SMSSpamCollection.tsv": "7d039a24a6083ed9ef0f806ebad56bbb976e3aeb8de05669173bfdc4996c239d",
    "creditcard.csv": "76274b691b16a6c49d3f159c883398e03ccd6d1ee12d9d8ee38f4b4b98551a89",
    "mammographic.dat": "6b31edb686d315866f2724e40dff3a383c89b65840089bbb82d37cc66f3ecf37",
    "page-blocks.dat": "43a1bb9dd9a12ad88cb37fc1fec875462ffd1127bb4ad0468e4f57d6bc79b7bd",
}

EMAIL = r"[\w.+-]+@(?:[\w-]+(?:\.[A-Za-z]+)+| \w+\.(?:com|edu))"
PHONE = r"\+?\d(?:[ -]?\d){6,}"  # seven digits or more; five-digit short codes stay
# Profanity, sex, slurs and drugs. It errs towards hiding: a false alarm costs one example.
NOT_FOR_DISPLAY = re.compile(
    r"f+u+c+k|f\*|shit|bitch|sex|porn|xxx ?(?:pic|vid|mov)|nigg|wank|cunt|slut|whore|horn[yi]"
    r"|pussy|nipple|naked|nude|orgasm|erotic|masturb|dogging|fetish|kinky|bastard|arsehole"
    r"|\b(?:ass(?:es|hole\w*)?|\w+ass(?<!class)(?<!pass)(?<!glass)(?<!mass)|arse|f[uc]+k\w*|wtf"
    r"|damn\w*|\w+damn|dammit|crap\w*|piss\w*|bloody|bugger\w*|bollo\w+|twat|prick|dick\w*|cock\w*"
    r"|cum\w*|tits?|boob\w*|breasts?|penis|vagina|anal|booty|butt|bum|thong|panties|knickers|bra"
    r"|shag\w*|laid|lick\w*|suck\w*|spank\w*|strip\w*|randy|naughty|dirty|filth\w*|saucy|lust\w*"
    r"|hardcore|adult|swinger\w*|virgin\w*|viagra|condoms?|rap(?:e|ed|ing|ist)|seduc\w+"
    r"|gay\w*|lesb\w+|fag\w*|homo|retard\w*|paki|chav|pimp\w*|hoe|hell|screw\w*|flirt\w*|hella"
    r"|wet|moan\w*|nigro|big loads|chastity|discreet|nudist|sla+ve|endowed|dislikes in bed|tongued"
    r"|boytoy|s3xy|shexy|please you|make a baby|princess|top and bottom|balls|mack|pansy|lmf?ao|fml"
    r"|record for one night|crave you|wanna c my pic|kill myself|aids|weed|drugs?|narcotics)\b",
    re.IGNORECASE,
)


def assign_splits(labels: pd.Series) -> pd.Series:
    """Stratified 60/20/20."""
    _, held_out = train_test_split(labels, test_size=0.4, stratify=labels, random_state=0)
    validation, test = train_test_split(held_out, test_size=0.5, stratify=held_out, random_state=0)
    split = pd.Series("train", index=labels.index)
    split[validation.index] = "validation"
    split[test.index] = "test"
    return split


def spam(path: Path) -> pd.DataFrame:
    rows = pd.read_csv(path, sep="\t", names=["label", "text"], quoting=csv.QUOTE_NONE)
    rows = rows.drop_duplicates("text", ignore_index=True)
    text = rows.text.map(html.unescape).str.replace("[\x91\x92]", "'", regex=True)
    text = text.str.replace("[\x80-\x9f]", " ", regex=True)
    text = text.str.replace(EMAIL, "[email]", regex=True).str.replace(PHONE, "[phone]", regex=True)
    return rows.assign(
        text=text.str.strip(),
        safe_to_show=[not NOT_FOR_DISPLAY.search(message) for message in text],
        split=assign_splits(rows.label),
    )


def fraud(path: Path) -> pd.DataFrame:
    rows = pd.read_csv(path).drop_duplicates(ignore_index=True)
    features = rows.filter(like="V").assign(amount=np.log1p(rows.Amount))
    split = assign_splits(rows.Class)
    train = split == "train"
    models = {
        "logistic": LogisticRegression(max_iter=1000),
        "weighted_logistic": LogisticRegression(max_iter=1000, class_weight="balanced"),
        "boosted_trees": HistGradientBoostingClassifier(l2_regularization=1, random_state=0),
    }
    held_out = pd.DataFrame({"is_fraud": rows.Class, "amount": rows.Amount, "split": split})[~train]
    for name, model in models.items():
        pipeline = make_pipeline(StandardScaler(), model).fit(features[train], rows.Class[train])
        scores = pipeline.predict_proba(features[~train])[:, 1]
        held_out[name] = [float(f"{score:.6g}") for score in scores]
    return held_out


def page_blocks(path: Path) -> pd.DataFrame:
    names = ["height", "length", "area", "eccentricity", "black_share", "smoothed_black_share"]
    names += ["mean_run", "black_pixels", "smoothed_black_pixels", "transitions", "label"]
    rows = pd.read_csv(path, comment="@", names=names)
    rows["eccentricity"] = (rows.length / rows.height).round(3)  # one is garbled: 500 for 0.5
    rows.loc[13, ["black_pixels", "smoothed_black_pixels"]] = [17, 37]  # garbled as 1 and 737
    classes = {1: "text", 2: "horizontal line", 3: "picture", 4: "vertical line", 5: "graphic"}
    return rows.assign(label=rows.label.map(classes))


def mammography(path: Path) -> pd.DataFrame:
    names = ["birads", "age", "shape", "margin", "density", "malignant"]
    rows = pd.read_csv(path, comment="@", names=names).rename(columns={"shape": "mass_shape"})
    return rows[rows.birads.between(1, 5)]


def example_predictions(masses: pd.DataFrame) -> pd.DataFrame:
    """Each mass is scored by a model that was fitted on the other four fifths, without `birads`."""
    features = pd.get_dummies(
        masses.drop(columns=["birads", "malignant"]), columns=["mass_shape", "margin"]
    )
    model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cg", tol=1e-8))
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    scores = cross_val_predict(model, features, masses.malignant, cv=folds, method="predict_proba")
    probability = scores[:, 1].round(4)
    ages = ["18 to 49", "50 to 64", "65 and over"]
    margins = ["circumscribed", "microlobulated", "obscured", "ill-defined", "spiculated"]
    return pd.DataFrame(
        {
            "age_group": pd.cut(masses.age, [17, 49, 64, np.inf], labels=ages),
            "mass_margin": masses.margin.map(dict(enumerate(margins, start=1))),
            "birads": masses.birads,
            "actual": np.where(masses.malignant, "malignant", "benign"),
            "predicted": np.where(probability >= 0.5, "malignant", "benign"),
            "probability": probability,
        }
    )


def main(originals: Path) -> None:
    for name, expected in SHA256.items():
        if hashlib.sha256((originals / name).read_bytes()).hexdigest() != expected:
            sys.exit(f"{name} is not the original: its SHA-256 should be {expected}.")
    tables = {
        "spam": spam(originals / "SMSSpamCollection.tsv"),
        "fraud": fraud(originals / "creditcard.csv"),
        "page_blocks": page_blocks(originals / "page-blocks.dat"),
        "mammography": mammography(originals / "mammographic.dat"),
    }
    for name, table in tables.items():
        compression = {"method": "gzip", "mtime": 0}  # no date, so equal data gives equal bytes
        path = HERE / f"{name}.csv.gz"
        table.to_csv(path, index=False, lineterminator="\n", compression=compression)
        print(f"{path.name}: {len(table):,} rows")
    example = example_predictions(tables["mammography"])
    example.to_csv(HERE / "example_predictions.csv", index=False, lineterminator="\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
