"""Nine tools of one company, with few examples each."""

TOOLS = {
    "stock": (["how many {x} are in stock?", "{x}还有多少库存"], r"pattern = '[A-Z]{2}-\d{4}'"),
    "order": (["where is order {x}", "has {x} shipped", "订单{x}什么状态", "{x}发货了吗"], r"pattern = 'SO-\d{4}'"),
    "ticket": (["what's the status of ticket {x}", "工单{x}处理得怎么样了"], r"pattern = 'INC-\d{4}'"),
    "hotel": (["hotel limit in {x}", "{x}住宿标准是多少"], 'choices = ["上海", "北京"]'),
    "rota": (["who is on call {x}", "{x}谁值班"], 'type = "date"'),
    "sales": (["what were sales {x}", "{x}销售额是多少"], 'type = "period", prefer = "past"'),
    "freight": (["how much to ship {kg} kg to {x}", "寄{kg}公斤到{x}运费多少"], 'type = "place"'),
    "phone": (["what is {x}'s extension", "{x}的分机号是多少"], 'type = "text"'),
    "leave": (["how many days of leave do I have left", "我还有几天年假"], 'from = "user"'),
}
DESCRIPTIONS = {"order": "The status of a sales order."}


def table(name):
    examples, param = TOOLS[name]
    is_weighed = "{kg}" in examples[0]
    url = "https://erp.example/{x}" + "/{kg}" * is_weighed
    return f"""[tools.{name}]
        description = "{DESCRIPTIONS.get(name, name)}"
        ttl = "5m"
        examples = {examples}
        source = {{ name = "ERP", url = "{url}" }}
        params.x = {{ {param} }}
        {'params.kg = { type = "number" }' * is_weighed}"""


def asking(declare):
    """Declares them. What it returns gives a conversation's status, and each receipt's tool and values."""
    source = 'source = { name = "ERP", url = "https://erp.example/" }'
    world = declare(source, *map(table, TOOLS), examples=["zorble count"])

    def ask(conversation):
        *history, query = conversation.split(" >> ")
        answer = world.ask(query, history=history, user="alice")
        values = (sorted(map(str, receipt["params"].values())) for receipt in answer["tool_receipts"])
        read = [
            " ".join([receipt["tool"], *said]) for receipt, said in zip(answer["tool_receipts"], values, strict=True)
        ]
        return answer["status"], read

    return ask
