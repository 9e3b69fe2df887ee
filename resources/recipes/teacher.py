"""A larger model as a teacher: BERT learns the events of our labelled text, and labels more text for the CRF.

Its labels are kept in resources/corpus, so that only this recipe needs PyTorch.
"""

import gzip
import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import torch
from tqdm import tqdm
from transformers import AutoModelForTokenClassification, AutoTokenizer, get_linear_schedule_with_warmup

import chronocas
from chronocas.annotators.learning.tagger import from_tags, to_tags
from chronocas.engine.conversion import to_cas
from chronocas.engine.document import Document
from chronocas.engine.notes import Note
from chronocas.resources.recipes import corpus, maccrobat, texts
from chronocas.typesystem.names import CATEGORIES, EVENT

BASE_MODEL = "google-bert/bert-base-uncased"
TAGS = ["O", *(f"{place}-{category}" for category in CATEGORIES for place in "BI")]
_FROZEN_LAYERS = 4  # They change little, and a CPU then trains a third faster.
_WORDS_PER_BATCH = 280


class Sentence(NamedTuple):
    note: int
    words: list[str]
    offsets: list[tuple[int, int]]
    tags: list[str]


class Teacher:
    def __init__(self) -> None:
        torch.manual_seed(0)
        self._tokenizer = AutoTokenizer.from_pretrained(BASE_MODEL)
        self._model = AutoModelForTokenClassification.from_pretrained(BASE_MODEL, num_labels=len(TAGS))
        for part in (self._model.bert.embeddings, self._model.bert.encoder.layer[:_FROZEN_LAYERS]):
            part.requires_grad_(False)

    def learn(self, epochs: Sequence[list[Sentence]]) -> None:
        self._model.float().train()
        random = Random(0)
        batches = [batch for epoch in map(_batches, epochs) for batch in random.sample(epoch, len(epoch))]
        optimizer = torch.optim.AdamW([p for p in self._model.parameters() if p.requires_grad], 1e-4, fused=True)
        schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 15, len(batches))
        for batch in tqdm(batches, "teacher"):
            gold = torch.tensor([TAGS.index(tag) for sentence in batch for tag in sentence.tags])
            torch.nn.functional.cross_entropy(self._scores(batch), gold).backward()
            torch.nn.utils.clip_grad_norm_(self._model.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()

    def events(self, sentences: list[Sentence]) -> list[tuple[int, int, int, str | None]]:
        """The note's number, the offsets and the category of each event, in order."""
        self._model.eval().bfloat16()
        found = []
        for batch in tqdm(_batches(sentences), "labelling"):
            with torch.inference_mode():
                best = iter(self._scores(batch).argmax(dim=1).tolist())
            for note, words, offsets, _ in batch:
                for span, category in from_tags([TAGS[next(best)] for _ in words], [range(len(words))]):
                    found.append((note, offsets[span[0]][0], offsets[span[-1]][1], category))
        return sorted(found)

    def _scores(self, batch: list[Sentence]) -> Any:
        """A row for each word, read at its first piece."""
        pieces = self._tokenizer(
            [sentence.words for sentence in batch],
            is_split_into_words=True,
            padding=True,
            truncation=True,
            return_tensors="pt",
        )
        with torch.autocast("cpu", torch.bfloat16):
            scores = self._model(**pieces).logits.float()
        rows, columns = [], []
        for row, sentence in enumerate(batch):
            starts = {word: place for place, word in reversed(list(enumerate(pieces.word_ids(row))))}
            rows += [row] * len(sentence.words)
            columns += [starts.get(word, 0) for word in range(len(sentence.words))]
        return scores[rows, columns]


def build(data: Path) -> None:
    """The teacher labels each kind of text just after it has learned from that kind."""
    notes, reports = (list(sentences_of(read(data))) for read in (corpus.labelled_notes, maccrobat.widened_notes))
    teacher = Teacher()
    teacher.learn([notes + reports, reports, reports])
    labels = labels_for(Random(0).sample(texts.case_reports(data), 4000), teacher)
    teacher.learn([notes])
    labels |= labels_for(Random(0).sample(texts.mtsamples(data), 700), teacher)
    corpus.TAUGHT.write_bytes(gzip.compress(json.dumps(labels, separators=(",", ":")).encode(), mtime=0))


def labels_for(chosen: list[str], teacher: Teacher) -> dict[str, list[tuple[int, int, str | None]]]:
    notes = [Note(corpus.digest(text), text) for text in chosen]
    by_note = groupby(teacher.events(list(sentences_of(notes))), lambda event: event[0])
    return {notes[number].note_id: [event[1:] for event in events] for number, events in by_note}


def sentences_of(notes: Sequence[Note]) -> Iterator[Sentence]:
    segmenter = chronocas.load("chronocas.descriptors.Segmentation")
    for number, note in enumerate(notes):
        document = Document(segmenter.process(to_cas(note, segmenter.typesystem)))
        layout = document.layout
        events = [(range(span.start, span.stop), span.annotation.eventType) for span in document.spans(EVENT)]
        tags, offsets = to_tags(events, len(layout.words)), list(zip(layout.begins, layout.ends, strict=True))
        for part in (slice(sentence.start, sentence.stop) for sentence in layout.sentences):
            yield Sentence(number, layout.words[part], offsets[part], tags[part])


def _batches(sentences: list[Sentence]) -> list[list[Sentence]]:
    """Sentences of like length go together, so that little is padding."""
    batches: list[list[Sentence]] = [[]]
    for sentence in sorted(Random(0).sample(sentences, len(sentences)), key=lambda sentence: len(sentence.words)):
        if len(batches[-1]) * len(sentence.words) >= _WORDS_PER_BATCH:
            batches.append([])
        batches[-1].append(sentence)
    return batches
