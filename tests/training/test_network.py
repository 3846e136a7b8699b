import numpy as np
import pytest

pytest.importorskip("torch")

import torch
from training.invented import EVERY_OPERATOR

from crossfoot.formulas import encoder, slots
from crossfoot.formulas.backend import Numpy
from crossfoot.formulas.extractor import Extractor
from crossfoot.formulas.features import Vocabulary, token_features
from crossfoot.formulas.settings import Architecture, Settings
from crossfoot.language.indicators import Lexicon
from crossfoot.training.growing import Parallel
from crossfoot.training.losses import batch_loss
from crossfoot.training.network import Network
from crossfoot.training.targets import view


def views(examples=EVERY_OPERATOR, given=True):
    lexicon = Lexicon()
    return [view(example, lexicon, given) for example in examples]


def small_network(architecture, operator_embedding=True):
    torch.manual_seed(0)
    words = sorted({word for seen in views() for word in seen.tokens.words})
    settings = Settings(architecture, 16, 16, 1, 24, 16, 2, operator_embedding)
    return Network(settings, Vocabulary(words, np.zeros(0, np.int64)))


def loss_of(net, batch, parallel=Parallel.BATCH):
    return batch_loss(net, batch, [token_features(seen.tokens, net.vocabulary) for seen in batch], parallel)


@pytest.mark.parametrize("operator_embedding", [True, False])
def test_the_three_ways_give_the_same_loss_and_gradients(operator_embedding):
    net, batch, results = small_network(Architecture.LAYERS, operator_embedding), views()[3:], []
    for parallel in Parallel:
        net.zero_grad()
        batches = [batch] if parallel is Parallel.BATCH else [[seen] for seen in batch]
        loss = sum(loss_of(net, sentences, parallel) for sentences in batches)
        loss.backward()
        results.append({"loss": loss.detach()} | {name: p.grad.clone() for name, p in net.named.items()})
    assert results[0]["operands.weight"].abs().sum() > 0
    for other in results[1:]:
        torch.testing.assert_close(other, results[0], rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize("architecture", Architecture)
def test_each_architecture_can_learn_every_operator(architecture):
    net, batch = small_network(architecture), views()
    optimiser = torch.optim.Adam(net.parameters(), lr=0.02, betas=(0.8, 0.9))
    for _ in range(150):
        optimiser.zero_grad()
        (loss := loss_of(net, batch)).backward()
        optimiser.step()
        if loss < 0.5:
            break
    readings = Extractor(net.model()).read(
        [e.text for e in EVERY_OPERATOR], entities=[e.entities for e in EVERY_OPERATOR]
    )
    assert [reading.formulas for reading in readings] == [example.formulas for example in EVERY_OPERATOR]


def test_the_shipped_runtime_gives_what_torch_gives():
    model, batch = Extractor.load().model, views(given=False)
    table = encoder.node_table([seen.nodes for seen in batch])

    def outputs(net):
        states, whole = encoder.encode(net, model.settings, [token_features(s.tokens, model.vocabulary) for s in batch])
        scores = slots.score(net, model.settings, encoder.leaf_states(net, states, whole, table), table)[-1].arrays(net)
        padded = net.array(encoder.tag_scores(net, states))
        tags = np.vstack([row[: len(seen.tokens.words)] for row, seen in zip(padded, batch, strict=True)])
        return [tags, scores.stated, *scores.classes.values(), *scores.pointers.values(), *scores.members.values()]

    for ours, theirs in zip(outputs(Numpy(model.weights)), outputs(Network.of(model)), strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-3, atol=2e-3)
