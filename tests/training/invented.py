"""Labelled sentences about no real company, written as `[words|name]`."""

import re

from crossfoot.training.examples import example_of


def labelled(marked, formulas="", doc=""):
    text, entities = "", {}
    for before, words, name in re.findall(r"([^[]*)(?:\[([^|]+)\|(\w+)\])?", marked):
        text += before + words
        if name:
            entities[name] = [len(text) - len(words), len(text)]
    return example_of({"text": text, "entities": entities, "formulas": formulas.split(), "doc": doc})


EVERY_OPERATOR = [
    labelled("[Sales|i1] plus [fees|i2] were [$5|v1].", "i1@now+i2@now=v1"),
    labelled("[Sales|i1] less [costs|i2] were over [$5|v1] in [2023|t1].", "i1@t1-i2@t1>v1"),
    labelled("[Price|i1] times [volume|i2] was under [$5|v1].", "i1@now*i2@now<v1"),
    labelled("[存货|i1]占[资产|i2]的[5%|v1]。", "i1@now/i2@now=v1"),
    labelled("[收入|i1]同比增长[5%|v1]。", "up(i1@now',i1@now)=v1"),
    labelled("It fell [5%|v1] from [2022|t1].", "down(it@t1,it@now)=v1"),
    labelled("We expect [$5|v1]."),
]
