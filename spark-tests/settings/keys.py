"""Asks a new Spark session for the keys that it knows, and for those that it refuses to set."""

import os
import re
import zipfile
from pathlib import Path

KEY = re.compile(r"spark(\.[A-Za-z][\w-]*)+")
# A text in a class file's constant pool: its tag, its length, and itself.
CONSTANT = re.compile(rb"\x01\x00(.)(?=spark\.)", re.DOTALL)

jvm = spark._jvm
conf = spark._jsparkSession.conf()


def registered():
    entries = getattr(jvm.org.apache.spark.internal.config, "ConfigEntry$")
    return set(getattr(entries, "MODULE$").knownConfigs().keySet().toString()[1:-1].split(", "))


def is_refused(key):
    try:
        conf.set(key, "1")
        conf.unset(key)
    except Exception as error:
        return "Cannot modify the value of" in str(error)
    return False


# Many keys are read by name and never registered, so the jars' own texts count too.
texts, declaring = set(), set()
for path in sorted(Path(os.environ["SPARK_HOME"], "jars").glob("spark-*.jar")):
    with zipfile.ZipFile(path) as jar:
        for name in jar.namelist():
            if not (name.startswith("org/apache/spark/") and name.endswith(".class")):
                continue
            code = jar.read(name)
            texts.update(code[at.end() : at.end() + at[1][0]].decode("latin-1") for at in CONSTANT.finditer(code))
            if name.endswith("$.class") and b"internal/config/ConfigBuilder" in code:
                declaring.add(name.removesuffix(".class").replace("/", "."))

# Spark refuses a key only once the class that declares it is loaded, so this comes before the loading.
fixed = {key for key in sorted(texts | registered()) if KEY.fullmatch(key) and is_refused(key)}
for name in sorted(declaring):
    jvm.org.apache.spark.util.Utils.classForName(name, True, False)

result = {key: "fixed" if key in fixed else "known" for key in texts | registered() if KEY.fullmatch(key)}
