"""Every word of the notation, with its Chinese spellings. None of them is reserved. A new keyword is a new entry."""


class Words:
    """English words, each with its other spellings, between spaces. The manual shows the first of those."""

    def __init__(self, spellings: dict[str, str]) -> None:
        self.spellings = {word: others.split() for word, others in spellings.items()}
        self._english = {other: word for word, others in self.spellings.items() for other in others}

    def english(self, typed: str) -> str:
        """The English word for any of its spellings. Other text only loses its capitals."""
        return self._english.get(lower := typed.lower(), lower)

    def exactly(self, typed: str) -> str | None:
        """The English word, for a spelling whose capitals count."""
        return typed if typed in self.spellings else self._english.get(typed)

    def pattern(self, *words: str) -> str:
        """A regular expression for all the spellings of these words, longest first."""
        spellings = (spelling for word in words for spelling in (word, *self.spellings[word]))
        return "|".join(sorted(spellings, key=len, reverse=True))


# At the start of a statement, with no need of a colon.
OPENERS = Words(
    {
        "given": "已知 假设 又 且 并且 suppose assume and",
        "find": "求 试求 计算 calculate compute determine",
        "let": "令 设 记",
        "prove": "证明 求证 试证 判断 show",
        "check": "检查 验算",
        "if": "若 如果",
        "then": "则",
    }
)

# At the start of a statement, before a colon.
STATEMENTS = Words(
    {
        **{word: " ".join(OPENERS.spellings[word]) for word in ("given", "find", "let", "prove", "check")},
        "partition": "划分 完备事件组",
        "variable": "随机变量 variables",
        "uniform": "等可能",
        "exclusive": "互斥 互不相容",
        "independent": "独立 相互独立",
        "derive": "推导",
        "table": "表格 表",
        "records": "记录 数据",
        "trials": "重复试验 独立重复试验 有放回抽取 试验",
        "urn": "不放回抽取 罐 罐子",
        "chain": "马尔可夫链 马氏链",
        "least": "最小 最小的 求最小的 求最小 smallest",
        "update": "更新",
        "graph": "有向图",
        "network": "网络",
        "title": "标题",
        "note": "说明 注",
        "story": "题干 题目",
        "ask": "提问 设问",
        "where": "其中",
        "marks": "分值",
        "part": "部分",
        "figure": "图 图示",
        "vary": "变式",
    }
)

# Within a statement.
CLAUSES = Words(
    {
        "by": "用 利用",
        "from": "取自 从",
        "over": "按 对",
        "after": "观测到 依据",
        "each": "每个 各",
        "in": "属于",
        "implies": "蕴含",
        "for": "对于 其中",
        "if": "若 如果",
        "else": "否则",
        "mod": "模",
        "is even": "为偶数 是偶数",
        "is odd": "为奇数 是奇数",
        "add": "加入 再加",
    }
)

# After the path on a `table:`, `records:` or `network:` line. The last two are what `totals` and `weight` take.
OPTIONS = Words(
    {
        "as": "表头",
        "sheet": "工作表",
        "totals": "合计项",
        "transposed": "转置",
        "normalise": "归一化 normalize",
        "weight": "权重",
        "missing": "缺失值",
        "encoding": "编码",
        "none": "无",
        "not": "非",
    }
)

FUNCTIONS = Words(
    {
        "count": "计数",
        "first": "首次",
        "sum": "求和",
        "sqrt": "根号",
        "odds": "几率",
        "max": "最大值",
        "min": "最小值",
        "abs": "绝对值",
        "distinct": "种数",
    }
)

# These keep their capitals, as `d(1 - p)` is a product.
MOMENTS = Words({"E": "期望 均值 𝔼", "Var": "方差 D V var VAR", "SD": "标准差 σ sd sigma", "Cov": "协方差 cov COV"})

# After `~`.
DISTRIBUTIONS = Words(
    {"binomial": "二项分布 b bi bin binom", "bernoulli": "两点分布 伯努利分布 ber bern", "uniform": "均匀分布 u unif"}
)

# After `by` and `derive:`.
RULES = Words(
    {
        "counting": "古典概型",
        "definition": "定义 条件概率公式",
        "complement": "对立事件公式 对立事件的概率",
        "addition": "加法公式",
        "product-rule": "乘法公式",
        "chain-rule": "链式法则 多个事件的乘法公式",
        "total-probability": "全概率公式",
        "bayes": "贝叶斯公式 贝叶斯定理 贝叶斯 bayes-theorem bayes-rule",
        "bayes-two-events": "两个事件的贝叶斯公式",
        "bayes-background": "带背景证据的贝叶斯公式",
        "odds-form": "几率形式 贝叶斯公式的几率形式",
        "linearity": "期望的线性性质 线性性质",
        "variance": "方差公式 方差的计算公式",
        "total-expectation": "全期望公式",
    }
)

FIGURES = Words(
    {
        "tree": "树状图 概率树",
        "grid": "方格图 频数图",
        "update": "更新图 更新",
        "states": "状态图 状态转移图",
        "venn": "文氏图 韦恩图 维恩图",
        "bars": "条形图 分布图",
    }
)

# What a sentence such as `A与B相互独立` says of its events.
PREDICATES = Words(
    {
        "independent": "独立",
        "exclusive": "互斥 互不相容 不相容 disjoint",
        "complementary": "对立",
    }
)
