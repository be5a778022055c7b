from lib import store
from lib.store import Table, by_day, keep, load, save


def whole_table():
    return load("crm.people").collect()  # expect: unbounded-collect


def bounded_by_a_helper():
    return store.sample(load("crm.people")).collect()


def written_twice_through_a_helper():
    both = load("crm.people").join(load("crm.plans"), "id")
    save(both, "/out/a")
    save(both.where("active"), "/out/b")  # expect: uncached-reuse


def persisted_by_a_helper():
    both = load("crm.people").join(load("crm.plans"), "id")
    keep(both)
    save(both, "/out/a")
    save(both, "/out/b")


def helper_in_a_loop(towns):
    people = load("crm.people")
    for town in towns:
        save(people.where(people.town == town), f"/out/{town}")  # expect: action-in-loop


def grouped_by_a_helper():
    load("crm.calls").transform(by_day).write.partitionBy("day").parquet("/out/calls")


def through_a_wrapper():
    wide = Table(load("crm.people")).enriched(Table(load("crm.plans")))
    wide.df.coalesce(1).write.csv("/out/wide")  # expect: coalesce-one-write safe


class Report:
    def __init__(self):
        self.frames = {"calls": load("crm.calls").dropDuplicates(["id"])}

    def rows(self):
        return self.frames["calls"].count()

    def run(self):
        print(self.rows())
        self.frames["calls"].write.parquet("/out/calls")  # expect: uncached-reuse
